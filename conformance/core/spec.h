// The rules and tolerances, read from the tables of the spec pages so that each is written once.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wirecheck {

struct Rule {
  std::string_view id;
  bool required;
  // No adapter operation can show it, so it has no vector.
  bool unit_test_only;
  std::string text;
  std::string_view page;
};

struct Tolerance {
  std::string_view name;
  std::vector<std::string_view> rules;
  std::string answer;
};

struct Term {
  std::string_view name, meaning;
};

const std::vector<Term>& all_terms();
const std::vector<Rule>& all_rules();
const std::vector<Tolerance>& all_tolerances();

// Null if there is none.
const Rule* find_rule(std::string_view id);
const Tolerance* find_tolerance(std::string_view name);

}  // namespace wirecheck
