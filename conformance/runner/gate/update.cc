#include "runner/gate/ledger.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "support/glob.h"
#include "support/lists.h"
#include "support/split.h"

namespace wirecheck {
namespace {

std::string cause_of(const Failure& failure, const FindingAt& finding_at) {
  const Finding& finding = finding_at(failure.position);
  if (!finding.hint.empty()) return finding.hint;
  if (!finding.denied_tolerance.empty()) return "denied tolerance " + finding.denied_tolerance;
  return (failure.crash ? "crashes on " : "breaks ") + std::string(failure.rule);
}

// Sorted, so that two branches that update the list differ only where their ports do.
class Entries {
 public:
  // Joins it with the entry for the same cases under the same cause, if there is one.
  KnownFailure& add(KnownFailure entry) {
    const auto [place, is_new] =
        entries_.try_emplace({entry.cause, entry.generated, entry.name, entry.operation,
                              entry.flaky, entry.pins.empty()},
                             entry);
    KnownFailure& kept = place->second;
    if (is_new) {
      by_name_.emplace(kept.name, &kept);
    } else {
      kept.pins.merge(entry.pins);
      kept.crash |= entry.crash;
      inherit_comments(entry, kept);
    }
    return kept;
  }

  // The first entry with pins that takes the place of `old`, or null.
  KnownFailure* heir_of(const KnownFailure& old) {
    const auto [begin, end] = has_wildcard(old.name) ? std::pair(by_name_.begin(), by_name_.end())
                                                     : by_name_.equal_range(old.name);
    const auto heir = std::find_if(begin, end, [&](const auto& named) {
      return !named.second->pins.empty() && old.names(named.second->generated, named.first);
    });
    return heir == end ? nullptr : heir->second;
  }

  static void inherit_comments(const KnownFailure& old, KnownFailure& heir) {
    heir.comments.insert(heir.comments.end(), old.comments.begin(), old.comments.end());
    if (heir.remark.empty()) {
      heir.remark = old.remark;
    } else if (!old.remark.empty()) {
      heir.comments.push_back(comment_line(old.remark));
    }
  }

  std::vector<KnownFailure> take() {
    std::vector<KnownFailure> all;
    all.reserve(entries_.size());
    for (auto& [key, entry] : entries_) all.push_back(std::move(entry));
    return all;
  }

 private:
  std::map<std::tuple<std::string, bool, std::string, const Operation*, bool, bool>, KnownFailure>
      entries_;
  std::multimap<std::string_view, KnownFailure*> by_name_;
};

bool still_holds(const CaseKey& key, std::string_view pin, const Ledger& ledger) {
  const Ledger::Fate fate = ledger.fate_of(key);
  if (fate != Ledger::Fate::failed) return fate == Ledger::Fate::not_run;
  return pins_agree(pin, ledger.cases.at(key)->pin);
}

// Adds the failures that no pin and no flaky entry covers.
void add_failures(const Ledger& ledger, const std::set<CaseKey>& pinned,
                  const FindingAt& finding_at, Entries& entries) {
  for (const auto& [key, failure] : ledger.cases) {
    if (!failure || pinned.contains(key) || ledger.flaky.contains(key)) continue;
    entries.add({.name = std::string(key.generated ? failure->rule : key.name),
                 .generated = key.generated,
                 .operation = key.generated ? find_operation(key.name) : nullptr,
                 .pins = {{key.number, failure->pin}},
                 .cause = cause_of(*failure, finding_at)});
  }
}

void record_circumstances(const Ledger& ledger, KnownFailures& known) {
  known.release = WIRECHECK_VERSION;
  known.options = ledger.options.policy.as_options();
  std::set<std::string_view> golden;
  for (const Vector& vector : golden_vectors()) golden.insert(vector.id);
  if (std::ranges::any_of(known.entries, [&](const KnownFailure& entry) {
        return !entry.generated && !entry.pins.empty() && !golden.contains(entry.name) &&
               !Recipe::from_id(entry.name);
      })) {
    known.options.emplace_back(kVectorsOption);
  }
  known.large_requests |= ledger.offer.large_requests;
  for (const Operation* operation : ledger.offer.operations) add_once(known.operations, operation);
  std::ranges::sort(known.operations);
}

}  // namespace

void unpin_other_release(KnownFailures& known) {
  if (known.release == WIRECHECK_VERSION) return;
  for (KnownFailure& entry : known.entries) {
    if (!entry.generated && !Recipe::from_id(entry.name)) continue;
    for (const auto& [number, pin] : entry.pins) entry.crash |= is_crash_pin(pin);
    entry.pins.clear();
    entry.operation = nullptr;
  }
}

KnownFailures updated(KnownFailures known, const Ledger& ledger, const FindingAt& finding_at) {
  unpin_other_release(known);
  Entries entries;
  std::set<CaseKey> pinned;
  // The entries that are left without a pin, and whether the run has settled all that each is
  // about.
  std::vector<std::pair<const KnownFailure*, bool>> unpinned;
  for (KnownFailure& entry : known.entries) {
    const bool had_pins = !entry.pins.empty();
    std::erase_if(entry.pins, [&](const auto& pin) {
      const CaseKey key = key_of(entry, pin.first);
      return !(still_holds(key, pin.second, ledger) && pinned.insert(key).second) && !entry.flaky;
    });
    if (entry.flaky ? entry.generated || !ledger.vectors_of(entry).empty() : !entry.pins.empty()) {
      entries.add(entry);
    } else {
      unpinned.emplace_back(&entry, had_pins || ledger.decides(entry));
    }
  }
  add_failures(ledger, pinned, finding_at, entries);

  // An entry that goes leaves its comments to the first that takes its place, or else to the file.
  for (const auto& [old, decided] : unpinned) {
    KnownFailure* const heir = entries.heir_of(*old);
    if (!decided && (heir == nullptr || !old->generated)) {
      entries.add(*old);
    } else if (heir != nullptr) {
      Entries::inherit_comments(*old, *heir);
    } else {
      known.comments.insert(known.comments.end(), old->comments.begin(), old->comments.end());
      if (!old->remark.empty()) known.comments.push_back(comment_line(old->remark));
    }
  }
  known.entries = entries.take();
  record_circumstances(ledger, known);
  return known;
}

}  // namespace wirecheck
