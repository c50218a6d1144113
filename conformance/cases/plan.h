// Which cases a check sends, and in what order. Any of them can be made again from its position.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cases/case.h"
#include "core/protocol.h"

namespace wirecheck {

struct Shard {
  // From 0.
  std::size_t index = 0;
  std::size_t count = 1;
};

struct Selection {
  std::vector<std::string> only;
  std::vector<std::string> skip;
  Shard shard;
  std::uint64_t seed = kSeedOfRun;
  // How many cases to generate, over all shards. `run` leaves it unset, and gets the fixed ones
  // too.
  std::optional<std::size_t> generated;
  std::size_t max_size = kDefaultMaxSize;

  // Whether `only` and `skip` let a case through, by its ID or its operation.
  bool takes(const Case& one) const;
  bool is_partial() const { return !only.empty() || !skip.empty() || shard.count > 1; }
};

// The vectors first, then the fixed cases, then generated ones, with the operations taking turns.
class Plan {
 public:
  // Throws a UserError if that selects nothing, or if one of the globs does. The `first` are sent
  // whatever is selected.
  Plan(const Selection& selection, std::span<const Vector> vectors, const Offer& offer,
       std::vector<Case> first = {});

  // Just these requests.
  explicit Plan(std::vector<Request> requests);

  std::size_t size() const { return size_; }
  Case at(std::size_t position) const;
  const Operation* operation_at(std::size_t position) const;
  // A case that is skipped by its ID keeps its position, and is passed over.
  bool skips(const Case& planned) const;
  // Returns the cases in `range` that are not skipped.
  std::vector<Case> get_cases(History range) const;
  // How many generated cases, over all shards, it takes to get past a position.
  std::size_t generated_up_to(std::size_t position) const;

 private:
  // Cases in units of one size. A unit's cases belong together, so shards take whole units.
  struct Stretch {
    std::size_t begin, first_unit, unit_size, generated_before;
    std::function<Recipe(std::size_t index)> recipe;
  };

  void add_stretch(std::size_t cases, std::size_t unit_size,
                   const std::function<Recipe(std::size_t index)>& recipe);
  void add_rounds(std::size_t count);
  void add_cycle(const Operation& operation, std::size_t first, std::size_t count);
  bool takes_next_unit() { return units_++ % selection_.shard.count == selection_.shard.index; }
  const Stretch& stretch_at(std::size_t position) const;
  std::size_t index_at(const Stretch& stretch, std::size_t position) const;

  Selection selection_;
  std::vector<Case> listed_;
  std::vector<Stretch> stretches_;
  std::vector<Recipe> skipped_;
  std::size_t size_ = 0;
  // One round of generation, each recipe numbered within the round.
  std::vector<Recipe> round_;
  // So far, over all shards.
  std::size_t units_ = 0, rounds_ = 0, generated_ = 0;
};

}  // namespace wirecheck
