// The cases of the search, made again so that conditions can be tested against them.
#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "diagnosis/condition.h"
#include "diagnosis/record.h"

namespace wirecheck {

class Evidence {
 public:
  struct Sample {
    std::size_t position;
    View view;
    // Null if it passed.
    const Record::Failure* failure;
    // False where a long search kept only its failures, which would skew a share.
    bool counts;
  };
  struct Score {
    std::size_t failed = 0, passed = 0;

    double share() const {
      return passed == 0 ? 1 : static_cast<double>(failed) / (failed + passed);
    }
  };

  Evidence(const Plan& plan, const Record& record) : plan_(plan), record_(record) {}

  // Those that were answered.
  const std::vector<Sample>& of(const Operation* operation);
  bool meets(const Sample& sample, const Clause& clause) const;
  // Over the cases that meet any of the `clauses`, and none in `except`.
  Score score(const Clauses& clauses, const Clauses& except = {});
  Score score(const Clause& clause) { return score(Clauses{clause}); }

  // Looks among the cases that meet the clause for one more trait that tells failures from passes,
  // and that `example` has.
  std::optional<Trait> sharpen(const Clause& clause, const View& example);

 private:
  const Plan& plan_;
  const Record& record_;
  std::map<const Operation*, std::vector<Sample>> samples_;
};

}  // namespace wirecheck
