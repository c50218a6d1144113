// Counts the outcomes of a search into its results, and keeps the failures for the diagnosis.
#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "diagnosis/diagnosis.h"

namespace wirecheck {

class Scorekeeper {
 public:
  explicit Scorekeeper(Results& results) : results_(results) {}

  void add(const Outcome& outcome, const Verdict& verdict, Standing standing);
  // Fixes the case's index in the results, if its verdict is added later.
  void register_case(const Case& tried);
  // Counts a registered case as a known failure, which gets no diagnosis.
  void add_expected_failure(const Case& tried);
  const Record& record() const { return record_; }
  std::size_t failures() const { return failures_; }

  // Takes in the findings, with those `about_adapter` behind the new ones, and counts the failures
  // by them. When `updating` a list, all failures of cases become known.
  void settle(Diagnosis diagnosis, const std::vector<Finding>& about_adapter, bool updating);
  // After that, and for a case that failed.
  const Finding& finding_at(std::size_t position) const;

 private:
  void add_warnings(const Case& tried, const Verdict& verdict);
  Tally& generated_tally(const Operation* operation);

  Results& results_;
  Record record_;
  std::size_t failures_ = 0;
  // By index into Record::failures.
  std::vector<std::size_t> findings_;
  std::map<const Vector*, std::size_t> vector_results_;
  std::map<const Operation*, Tally*> generated_tallies_;
};

}  // namespace wirecheck
