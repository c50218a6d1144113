#include "diagnosis/evidence.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "diagnosis/pattern.h"
#include "support/escape.h"

namespace wirecheck {
namespace {

constexpr std::size_t kLongestItem = 1024;

const View::Item* item_of(const View& view, std::string_view label) {
  const auto item = std::ranges::find(view.items, label, &View::Item::label);
  return item == view.items.end() ? nullptr : &*item;
}

// For one label: what its item has only in cases that fail.
std::vector<Trait> traits_of_failures(const View::Item& example,
                                      const std::vector<const Evidence::Sample*>& samples) {
  const std::string_view label = example.label;
  // So few values are words, and show no rule about sizes or bytes.
  constexpr std::size_t kFew = 20;
  std::array<bool, 256> in_passing{}, in_failing{};
  std::set<Bytes> passing;
  std::size_t least = 0;
  std::set<std::size_t> passing_remainders[5];
  for (const Evidence::Sample* sample : samples) {
    const View::Item* const item = item_of(sample->view, label);
    if (item == nullptr) continue;
    auto& seen = sample->failure != nullptr ? in_failing : in_passing;
    for (const unsigned char byte : item->bytes) seen[byte] = true;
    if (sample->failure != nullptr) continue;
    if (passing.size() < kFew) passing.insert(item->bytes);
    least = std::max(least, item->size + 1);
    for (const std::size_t divisor : {2, 3, 4})
      passing_remainders[divisor].insert(item->size % divisor);
  }
  if (passing.size() < kFew) {
    if (passing.empty() || passing.contains(example.bytes) || example.size > 8) return {};
    return {{Trait::Kind::context, "is " + printable(example.bytes), label,
             [word = example.bytes](const View::Item& item) { return item.bytes == word; }}};
  }
  std::vector<Trait> traits = {size_trait(label, least, SIZE_MAX)};
  for (const std::size_t divisor : {2, 3, 4}) {
    if (passing_remainders[divisor].size() != 1) continue;
    const std::size_t spared = *passing_remainders[divisor].begin();
    traits.push_back({Trait::Kind::context,
                      fmt::format("has a size that is not {}a multiple of {}",
                                  spared == 0 ? "" : fmt::format("{} more than ", spared), divisor),
                      label,
                      [=](const View::Item& item) { return item.size % divisor != spared; }});
  }
  std::map<std::string, bool> bytes;
  std::size_t found = 0;
  for (std::size_t byte = 0; byte < 256; ++byte) {
    const bool telling = byte < 0x80 && in_failing[byte] && !in_passing[byte];
    if (telling || in_passing[byte]) bytes[{static_cast<char>(byte)}] = telling;
    found += telling ? 1 : 0;
  }
  if (found > 0 && found < 5) traits.push_back(text_trait(label, {CharacterSet(bytes)}, {}));
  return traits;
}

}  // namespace

const std::vector<Evidence::Sample>& Evidence::of(const Operation* operation) {
  const auto [place, is_new] = samples_.try_emplace(operation);
  std::vector<Sample>& samples = place->second;
  if (!is_new) return samples;
  const std::size_t counted = std::min(record_.cases, kMostCasesKept);
  const auto add = [&](std::size_t position, const Record::Failure* failure) {
    if (plan_.operation_at(position) != operation) return;
    if (failure != nullptr && !record_.buckets[failure->bucket].key.answered) return;
    const Case made = plan_.at(position);
    if (!plan_.skips(made))
      samples.push_back({position, View(made.request, kLongestItem), failure});
  };
  // Where the record is full, a case that it lacks may have failed too.
  const bool whole =
      std::ranges::all_of(record_.buckets, [](const Bucket& one) { return one.unrecorded == 0; });
  const std::size_t known =
      whole ? counted : std::min(counted, record_.failures[record_.failures.size() / 2].position);
  std::size_t position = 0;
  for (const Record::Failure& failure : record_.failures) {
    for (; position < std::min(failure.position, known); ++position) add(position, nullptr);
    add(failure.position, &failure);
    position = failure.position + 1;
  }
  for (; position < known; ++position) add(position, nullptr);
  for (Sample& sample : samples) sample.counts = sample.position < known;
  return samples;
}

bool Evidence::meets(const Sample& sample, const Clause& clause) const {
  if (!clause.holds(sample.view)) return false;
  const auto reads_bytes = [](const Trait& trait) {
    return trait.kind == Trait::Kind::text || trait.kind == Trait::Kind::relation;
  };
  return !sample.view.abridged || std::ranges::none_of(clause.traits, reads_bytes) ||
         clause.holds(View(plan_.at(sample.position).request));
}

Evidence::Score Evidence::score(const Clauses& clauses, const Clauses& except) {
  std::map<const Operation*, Clauses> by_operation;
  for (const Clause& clause : clauses) by_operation[clause.operation].push_back(clause);
  Score score;
  for (const auto& [operation, here] : by_operation) {
    for (const Sample& sample : of(operation)) {
      const auto is_met = [&](const Clause& one) { return meets(sample, one); };
      if (!sample.counts || std::ranges::none_of(here, is_met) ||
          std::ranges::any_of(except, is_met))
        continue;
      ++(sample.failure != nullptr ? score.failed : score.passed);
    }
  }
  return score;
}

std::optional<Trait> Evidence::sharpen(const Clause& clause, const View& example) {
  std::vector<const Sample*> inside;
  std::size_t failed = 0;
  for (const Sample& sample : of(clause.operation)) {
    if (!clause.holds(sample.view)) continue;
    inside.push_back(&sample);
    failed += sample.failure != nullptr ? 1 : 0;
  }
  std::optional<Trait> best;
  if (inside.size() - failed < 30) return best;
  // It must keep most of the failures, and enough of them to be no accident.
  std::size_t most = std::max<std::size_t>(failed * 3 / 4, 19);
  for (const View::Item& item : example.items) {
    if (item.label.empty()) continue;
    for (const Trait& trait : traits_of_failures(item, inside)) {
      const std::size_t kept = std::ranges::count_if(inside, [&](const Sample* one) {
        return one->failure != nullptr && trait.holds(one->view);
      });
      if (kept <= most || !trait.holds(example)) continue;
      most = kept;
      best = trait;
    }
  }
  return best;
}

}  // namespace wirecheck
