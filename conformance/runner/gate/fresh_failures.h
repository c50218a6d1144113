// Classifies the failures of `fuzz`, whose cases no known-failures file can list.
#pragma once

#include <span>
#include <vector>

#include "diagnosis/trigger.h"
#include "runner/check.h"

namespace wirecheck {

struct FailedCase {
  Outcome outcome;
  Verdict verdict;
  Standing standing;
};

// Marks each unlisted failure as listed if `adapter` passes it once `triggers` are removed.
void mark_expected_failures(std::span<FailedCase> failures, std::span<const Trigger> triggers,
                            Adapter& adapter, const CheckOptions& options);

}  // namespace wirecheck
