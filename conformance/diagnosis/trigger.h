// Removes from a request whatever is known to make an implementation fail.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "diagnosis/condition.h"

namespace wirecheck {

struct Trigger {
  Clause condition;
  // The fraction of the run's cases that fail among those that satisfy `condition`.
  double failure_rate;
};

struct TriggerRemoval {
  // The request without any of the triggers. Absent if it has none, or if `is_unavoidable`.
  std::optional<Request> remainder;
  // Whether the operation fails even on its default request, so that no remainder could pass.
  bool is_unavoidable = false;
};

TriggerRemoval remove_triggers(const Request& request, std::span<const Trigger> triggers);

}  // namespace wirecheck
