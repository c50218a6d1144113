// What a search leaves for the diagnosis, in bounded memory.
#pragma once

#include <compare>
#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "cases/plan.h"
#include "core/results.h"
#include "diagnosis/subject.h"

namespace wirecheck {

// What is kept or replayed is bounded by this, which leaves out no case of `run`.
inline constexpr std::size_t kMostCasesKept = 250'000;

// Failures that nothing but an experiment could tell apart.
struct Bucket {
  struct Key {
    const Operation* operation;
    Fault fault;
    Standing standing;
    bool writers_fault;
    // False for cases that were given up on.
    bool answered;

    auto operator<=>(const Key&) const = default;
  };

  Key key;
  // The best example so far.
  Case example;
  Observation seen;
  History history;
  // How many there are besides those in Record::failures.
  std::size_t unrecorded = 0, recorded = 0;
};

struct Record {
  struct Failure {
    std::size_t position, bucket;
    History history;
    const Vector* vector;
  };

  // Takes the outcomes in the order of their positions. A case that was given up on has no `seen`.
  void add_failure(const Outcome& outcome, const std::optional<Observation>& seen,
                   Standing standing);

  // How many positions of the plan have had their turn.
  std::size_t cases = 0;
  std::vector<Failure> failures;
  std::vector<Bucket> buckets;
  std::map<Bucket::Key, std::size_t> index;
};

// A vector this small is shown as it is, with its stable ID. Anything else is shrunk.
bool is_small_vector(const Case& failed);

}  // namespace wirecheck
