#include "runner/gate/gate.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "runner/gate/ledger.h"
#include "support/escape.h"
#include "support/files.h"
#include "support/glob.h"
#include "support/split.h"
#include "support/user_error.h"

namespace wirecheck {
namespace {

bool may_crash(const KnownFailure& entry) {
  if (entry.pins.empty()) return entry.crash || entry.flaky;
  return std::ranges::any_of(entry.pins, [](const auto& pin) { return is_crash_pin(pin.second); });
}

std::string describe_options(const std::vector<std::string>& options) {
  return options.empty() ? "no options" : printable(fmt::format("{}", fmt::join(options, " ")));
}

// Why the list cannot vouch for this run, if it cannot.
std::optional<std::string> find_mismatch(const KnownFailures& known, const Ledger& ledger) {
  if (std::ranges::all_of(known.entries, &KnownFailure::flaky)) return std::nullopt;
  if (known.release.empty()) {
    return "has no pins, as no list from Wirecheck 0.1.0 has, so it could hide a regression";
  }
  if (known.release != WIRECHECK_VERSION) {
    return fmt::format("was written by Wirecheck {}, and {} generates other cases",
                       printable(known.release), WIRECHECK_VERSION);
  }
  const CheckOptions& options = ledger.options;
  std::vector<std::string> wanted = options.policy.as_options();
  const bool needs_vectors = !options.fuzzing && !options.selection.is_partial();
  if (std::ranges::contains(known.options, kVectorsOption) &&
      !(ledger.lacks_vectors && needs_vectors)) {
    wanted.emplace_back(kVectorsOption);
  }
  if (wanted == known.options) return std::nullopt;
  return fmt::format("was written with {}, but this run has {}; use the same",
                     describe_options(known.options), describe_options(wanted));
}

}  // namespace

Gate::Gate(const CheckOptions& options, std::span<const Vector> vectors)
    : options_(options),
      ledger_{options},
      result_{options.known_failures.string(), options.update_command} {
  const std::filesystem::path& path = options.known_failures;
  const bool updating = options.update_known_failures;
  if (updating) check_writable(path);
  if (std::filesystem::exists(path)) {
    known_ = parse_known_failures(path.string(), read_file(path, kMaxListSize));
  } else if (!updating) {
    throw UserError(printable(path.string()) + " does not exist; --update-known-failures makes it");
  }
  for (const Vector& vector : vectors) ledger_.vectors.emplace(vector.id, &vector);
  ledger_.lacks_vectors =
      std::ranges::contains(known_.options, kVectorsOption) && options.vector_paths.empty();
  if (const auto mismatch = find_mismatch(known_, ledger_); mismatch && !updating) {
    throw UserError(fmt::format("{} {}.\nTo write it afresh, with its comments:\n  {}",
                                printable(path.string()), *mismatch,
                                shell_words(options.update_command)));
  }

  unpin_other_release(known_);
  for (const KnownFailure& entry : known_.entries) {
    for (const auto& [number, pin] : entry.pins) pinned_.emplace(key_of(entry, number), &entry);
    // Only pins make a run exact. An update heeds the other entries to tell what it adds to them.
    if (entry.flaky || (entry.pins.empty() && updating && !options.fuzzing)) {
      const bool exact = !entry.generated && !has_wildcard(entry.name);
      loose_.emplace(exact ? std::string_view(entry.name) : "", &entry);
    }
  }
}

const std::vector<const Operation*>& Gate::meet(const Offer& offer) {
  ledger_.offer = offer;
  ledger_.misses_large_requests = known_.large_requests && !offer.large_requests;
  ledger_.missing = known_.operations;
  std::erase_if(ledger_.missing,
                [&](const Operation* one) { return std::ranges::contains(offer.operations, one); });
  return ledger_.missing;
}

std::vector<Case> Gate::cases_to_repeat() {
  constexpr std::size_t kMostOfAnEntry = 40;
  std::map<std::string_view, const Vector*> golden;
  for (const Vector& vector : golden_vectors()) golden.emplace(vector.id, &vector);
  std::vector<Case> cases;
  std::map<const KnownFailure*, std::size_t> taken;
  for (const auto& [key, entry] : pinned_) {
    const auto recipe =
        key.generated ? Recipe::in_run(*entry->operation, key.number) : Recipe::from_id(key.name);
    const bool wanted =
        options_.fuzzing ? recipe || golden.contains(key.name) : recipe && !key.generated;
    // Each hang would cost a timeout.
    if (!wanted || listed_pin(key) == kUnanswered || ++taken[entry] > kMostOfAnEntry) continue;
    if (recipe && !recipe->exists()) continue;
    const Vector* const vector = recipe ? nullptr : golden.at(key.name);
    const Case next{cases.size(), recipe ? recipe->generate() : vector->request, vector,
                    recipe.value_or(Recipe())};
    if (!ledger_.offer.takes(next.request) || !options_.selection.takes(next)) continue;
    cases.push_back(next);
    repeated_.push_back(key);
  }
  return cases;
}

std::optional<CaseKey> Gate::key_for(const Case& tried) const {
  if (tried.position < repeated_.size()) return repeated_[tried.position];
  if (tried.vector != nullptr) return CaseKey{false, tried.vector->id, tried.steps_left};
  const std::optional<std::uint64_t> number = tried.recipe.number_in_run();
  if (options_.fuzzing || !number) return std::nullopt;
  return CaseKey{true, tried.recipe.operation->name, *number};
}

// Empty if there is none.
std::string_view Gate::listed_pin(const std::optional<CaseKey>& key) const {
  const auto entry = key ? pinned_.find(*key) : pinned_.end();
  return entry == pinned_.end() ? std::string_view() : entry->second->pins.at(key->number);
}

Prospect Gate::prospect_of(const Case& next) const {
  const std::string_view pin = listed_pin(key_for(next));
  if (pin == name_of(Status::died)) return Prospect::death;
  return is_hang_pin(pin) ? Prospect::hang : Prospect::reply;
}

Standing Gate::hold(const Outcome& outcome, const Verdict& verdict) {
  const Case& tried = outcome.tried;
  const std::optional<CaseKey> key = key_for(tried);
  if (!verdict.failed()) {
    if (key && (!key->generated || pinned_.contains(*key))) ledger_.cases[*key];
    return Standing::unlisted;
  }
  Failure failure{.rule = verdict.broken_rule,
                  .crash = verdict.harm == Harm::crash,
                  .position = tried.position};
  if (outcome.sent)
    failure.pin = outcome.reply ? pin_of(tried.request, *outcome.reply) : kUnanswered;
  const Standing standing = standing_of(tried, failure);
  if (key) ledger_.cases[*key] = std::move(failure);
  return standing;
}

void Gate::add_witness(const Outcome& outcome) {
  const Case& tried = outcome.tried;
  if (key_for(tried)) return;
  const Verdict verdict = judge(tried.request, *outcome.reply, options_.policy);
  ledger_.cases[{false, witness_ids_.emplace_back(tried.id()), 0}] =
      Failure{pin_of(tried.request, *outcome.reply), verdict.broken_rule,
              verdict.harm == Harm::crash, tried.position};
}

Standing Gate::standing_of(const Case& tried, const Failure& failure) {
  const std::optional<CaseKey> key = key_for(tried);
  const std::string_view pin = listed_pin(key);
  if (failure.pin.empty()) return pin.empty() ? Standing::unlisted : Standing::listed;
  if (pins_agree(pin, failure.pin)) return Standing::listed;

  std::vector<const KnownFailure*> entries;
  if (!pin.empty() && pinned_.at(*key)->flaky) entries.push_back(pinned_.at(*key));
  const bool generated = tried.vector == nullptr;
  const std::string_view name = generated ? failure.rule : tried.vector->id;
  for (const std::string_view shelf : {name, std::string_view()}) {
    for (auto [at, end] = loose_.equal_range(shelf); at != end; ++at) {
      const KnownFailure& entry = *at->second;
      const bool elsewhere =
          key && entry.operation != nullptr && entry.operation->name != key->name;
      if (entry.names(generated, name) && !elsewhere) entries.push_back(&entry);
    }
  }
  for (const KnownFailure* entry : entries) {
    if (failure.crash && !may_crash(*entry)) continue;
    result_.flaky += entry->flaky ? 1 : 0;
    if (entry->flaky && key) ledger_.flaky.insert(*key);
    return Standing::listed;
  }
  return pin.empty() ? Standing::unlisted : Standing::changed;
}

void Gate::review(const KnownFailure& entry) {
  using enum Ledger::Fate;
  std::map<Ledger::Fate, std::size_t> fates;
  if (!entry.pins.empty()) {
    for (const auto& [number, pin] : entry.pins) {
      const Ledger::Fate fate = ledger_.fate_of(key_of(entry, number));
      // It may have been slow all along.
      ++fates[fate == passed && pin == kUnanswered ? not_run : fate];
    }
  } else if (!entry.generated) {
    for (const std::string_view id : ledger_.vectors_of(entry))
      ++fates[ledger_.fate_of({false, id})];
    if (fates.empty()) ++fates[gone];
  }

  const auto call_stale = [&](std::string why, bool fixed = false) {
    result_.stale.push_back({entry.line, entry.text(), fixed, std::move(why)});
  };
  if (fates[gone] > 0 && !(entry.flaky && entry.generated)) {
    call_stale("matches no case");
  } else if (entry.flaky) {
    result_.needlessly_excused += entry.generated ? 0 : fates[passed];
  } else if (fates[passed] > 0 && (!entry.pins.empty() || fates[failed] + fates[not_run] == 0)) {
    result_.fixed += fates[passed];
    call_stale(fates[passed] >= entry.pins.size()
                   ? "now passes"
                   : "now passes in " + counted(fates[passed], "case"),
               true);
  } else if (entry.pins.empty() && !options_.update_known_failures && ledger_.decides(entry)) {
    call_stale("has no pin");
  }
}

GateResult Gate::settle(std::span<const Finding> findings, const FindingAt& finding_at) {
  for (const Finding& finding : findings) {
    result_.added += finding.is_news() ? finding.cases() - finding.changed : 0;
    result_.changed += finding.changed;
  }
  for (const KnownFailure& entry : known_.entries) review(entry);
  if (!options_.update_known_failures) return result_;
  try {
    // Read again, because other shards may have updated it meanwhile.
    edit_file(options_.known_failures, kMaxListSize, [&](std::string_view text) {
      return write_known_failures(
          updated(parse_known_failures(result_.path, text), ledger_, finding_at));
    });
    result_.updated = true;
  } catch (const std::exception& error) {
    result_.error = error.what();
  }
  result_.removed = std::exchange(result_.stale, {});
  return result_;
}

}  // namespace wirecheck
