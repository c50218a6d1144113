#include "core/spec.h"

#include <algorithm>
#include <span>

#include "support/embedded.h"
#include "support/split.h"
#include "wirecheck/text.h"

namespace wirecheck {

std::span<const EmbeddedFile> spec_pages();

namespace {

struct Spec {
  std::vector<Term> terms;
  std::vector<Rule> rules;
  std::vector<Tolerance> tolerances;
};

// The `code` spans of a table cell that holds a list of them.
std::vector<std::string_view> code_spans(std::string_view cell) {
  std::vector<std::string_view> spans = split(cell, '`');
  std::erase(spans, ", ");
  return spans;
}

void read_page(const EmbeddedFile& page, Spec& spec) {
  std::string_view heading;
  for (const std::string_view line : split(page.content, '\n')) {
    if (!line.starts_with('|')) heading = {};
    if (!line.starts_with("| ")) continue;
    if (heading.empty()) {
      heading = line;
      continue;
    }
    std::vector<std::string_view> cells = split(trim(line), '|');
    std::ranges::transform(cells, cells.begin(), trim);
    const std::string_view id = code_spans(cells.at(0)).at(0);
    if (heading.starts_with("| Term | Meaning |")) {
      spec.terms.push_back({id, cells.at(1)});
    } else if (heading.starts_with("| ID | Level |")) {
      spec.rules.push_back({id, cells.at(1).starts_with("required"),
                            cells.at(1).ends_with("unit test only"), std::string(cells.at(2)),
                            page.path});
    } else if (heading.starts_with("| Name | Rule | Tolerated answer |")) {
      spec.tolerances.push_back({id, code_spans(cells.at(1)), std::string(cells.at(2))});
    }
  }
}

const Spec& the_spec() {
  static const Spec spec = [] {
    Spec read;
    for (const EmbeddedFile& page : spec_pages()) read_page(page, read);
    return read;
  }();
  return spec;
}

}  // namespace

const std::vector<Term>& all_terms() { return the_spec().terms; }

const std::vector<Rule>& all_rules() { return the_spec().rules; }

const std::vector<Tolerance>& all_tolerances() { return the_spec().tolerances; }

const Rule* find_rule(std::string_view id) {
  const auto rule = std::ranges::find(all_rules(), id, &Rule::id);
  return rule == all_rules().end() ? nullptr : &*rule;
}

const Tolerance* find_tolerance(std::string_view name) {
  const auto tolerance = std::ranges::find(all_tolerances(), name, &Tolerance::name);
  return tolerance == all_tolerances().end() ? nullptr : &*tolerance;
}

}  // namespace wirecheck
