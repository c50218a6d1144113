#include "diagnosis/record.h"

#include <tuple>

namespace wirecheck {

bool is_small_vector(const Case& failed) {
  return failed.vector != nullptr && failed.request.size() <= 160;
}

void Record::add_failure(const Outcome& outcome, const std::optional<Observation>& seen,
                         Standing standing) {
  // Past its limit, a long search still keeps the first of each new kind.
  constexpr std::size_t kLeastOfEach = 200;
  const Case& tried = outcome.tried;
  const Observation unanswered{
      {Status::hung}, {tried.request.subject(), Harm::crash}, tried.request.operation};
  const Observation& failure = seen ? *seen : unanswered;
  const Bucket::Key key{tried.request.operation,
                        {failure.actual, failure.verdict},
                        standing,
                        failure.writers_fault,
                        seen.has_value()};
  const auto [place, is_new] = index.try_emplace(key, buckets.size());
  if (is_new) buckets.push_back({key});
  Bucket& bucket = buckets[place->second];
  const auto rank = [](const Case& one) {
    return std::tuple(!is_small_vector(one), one.request.size());
  };
  if (is_new || rank(tried) < rank(bucket.example)) {
    bucket.example = tried;
    bucket.seen = failure;
    bucket.history = outcome.history;
  }
  if (failures.size() < kMostCasesKept || bucket.recorded < kLeastOfEach ||
      tried.vector != nullptr) {
    failures.push_back({tried.position, place->second, outcome.history, tried.vector});
    ++bucket.recorded;
  } else {
    ++bucket.unrecorded;
  }
}

}  // namespace wirecheck
