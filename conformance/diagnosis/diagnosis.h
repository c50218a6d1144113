// From the failures of a search to one finding for each mistake (docs/develop/diagnosis.md).
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "diagnosis/record.h"
#include "diagnosis/trigger.h"
#include "support/clock.h"

namespace wirecheck {

struct Brief {
  Seconds time;
  bool collect_witnesses = false;
  // The command that repeats a case: `alone`, or with the search up to it.
  std::function<std::vector<std::string>(const Case& failed, History history, bool alone)> rerun;
  bool collect_triggers = false;
};

struct Diagnosis {
  // New before known, then the most harmful first.
  std::vector<Finding> findings;
  // Indexes into those: for each recorded failure, and for the unrecorded ones of each bucket.
  std::vector<std::size_t> of_failure, of_bucket;
  // If requested: a case for each condition of the new findings, as it failed in a fresh process.
  std::vector<Outcome> witnesses;
  std::vector<Trigger> triggers;
  bool interrupted = false;
};

Diagnosis diagnose(const Plan& plan, const Record& record, Subject& subject, const Brief& brief);

}  // namespace wirecheck
