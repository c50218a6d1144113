// Each format a second time, in formats/: straight from its page in docs/spec/, with no thought for
// speed. A model takes only types from the codec. Values are as the adapter protocol has them.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/registry.h"

namespace wirecheck::model {

// Inputs, each for the fuzz target of that name.
using Seeds = std::vector<std::pair<std::string_view, std::string>>;

struct Row {
  std::string_view operation;
  // The most general rule about it.
  RuleId rule;
  Reply (*answer)(const Values& arguments);
  // Adds a request in the layouts of the format's own targets.
  void (*add_seeds)(const Request& request, Seeds& seeds) = nullptr;
  // Whether the codec also agrees in what an answer does not show.
  bool (*agrees)(const Values& arguments) = nullptr;
};

const Row& row_for(const Operation& operation);

// Whether `check` holds on each simdutf kernel that the CPU has.
bool holds_on_each_kernel(const std::function<bool()>& check);

}  // namespace wirecheck::model
