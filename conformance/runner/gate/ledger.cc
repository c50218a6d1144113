#include "runner/gate/ledger.h"

#include <algorithm>

#include "support/glob.h"
#include "support/split.h"

namespace wirecheck {

CaseKey key_of(const KnownFailure& entry, std::uint64_t number) {
  return {entry.generated, entry.generated ? entry.operation->name : entry.name, number};
}

Ledger::Fate Ledger::fate_of(const CaseKey& key) const {
  const auto seen = cases.find(key);
  if (seen != cases.end() && seen->second) return Fate::failed;
  // Only `run` can strike a case off: `fuzz` sends it after other requests, if at all.
  if (options.fuzzing) return Fate::not_run;
  if (seen != cases.end()) return Fate::passed;

  const auto vector = vectors.find(key.name);
  const std::optional<Recipe> recipe =
      key.generated ? Recipe{find_operation(key.name)} : Recipe::from_id(key.name);
  if (!recipe && vector == vectors.end()) return lacks_vectors ? Fate::not_run : Fate::gone;
  const Operation* const operation = recipe ? recipe->operation : vector->second->request.operation;
  const bool left_out = (options.selection.is_partial() || misses_large_requests) &&
                        std::ranges::contains(offer.operations, operation);
  return left_out || std::ranges::contains(missing, operation) ? Fate::not_run : Fate::gone;
}

std::vector<std::string_view> Ledger::vectors_of(const KnownFailure& entry) const {
  std::vector<std::string_view> ids;
  if (has_wildcard(entry.name)) {
    for (const auto& [id, vector] : vectors) {
      if (glob_matches(entry.name, id)) ids.push_back(id);
    }
  }
  if (ids.empty()) ids.emplace_back(entry.name);
  std::erase_if(ids, [&](std::string_view id) { return fate_of({false, id, 0}) == Fate::gone; });
  return ids;
}

bool Ledger::decides(const KnownFailure& entry) const {
  if (entry.generated) {
    return !options.fuzzing && !options.selection.is_partial() && missing.empty();
  }
  return std::ranges::none_of(vectors_of(entry), [&](std::string_view id) {
    return fate_of({false, id, 0}) == Fate::not_run;
  });
}

}  // namespace wirecheck
