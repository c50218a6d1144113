#include "runner/check.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "runner/crew.h"
#include "runner/gate/baseline.h"
#include "runner/gate/fresh_failures.h"
#include "runner/gate/gate.h"
#include "runner/probe.h"
#include "runner/scorekeeper.h"
#include "support/escape.h"
#include "support/interrupt.h"
#include "support/progress.h"
#include "support/split.h"
#include "support/user_error.h"

namespace wirecheck {
namespace {

// Failures wait in a batch of up to this size, so that their retests share a round trip.
constexpr std::size_t kMaxPendingFailureCount = 4096, kMaxPendingFailureBytes = 16 << 20;
// Each of these costs a restart, and the first regression among them can end those restarts.
constexpr std::size_t kMaxPendingCrashCount = 16;
// The triggers decide the exit status of `fuzz`, so --shrink-time does not limit their inference.
constexpr Seconds kTriggerInferenceTime{600};

// The options that bear on a case's verdict.
std::vector<std::string> judging_options(const CheckOptions& options) {
  std::vector<std::string> words = options.policy.as_options();
  const auto add = [&](const char* option, const std::string& value) {
    words.insert(words.end(), {option, value});
  };
  for (const auto& path : options.vector_paths) add("--vectors", path.string());
  if (!options.baseline_command.empty()) add("--baseline", options.baseline_command);
  if (options.timeout != CheckOptions{}.timeout) {
    add("--timeout", fmt::to_string(options.timeout.count()));
  }
  return words;
}

// One case, or the run up to it if the fault does not show without the others.
std::vector<std::string> rerun_command(const CheckOptions& options, const Plan& plan,
                                       const Case& failed, History history, bool alone) {
  const Selection& selection = options.selection;
  const bool fuzzing = options.fuzzing && !alone;
  std::vector<std::string> words = {options.program, fuzzing ? "fuzz" : "run"};
  const auto append = [&](const std::vector<std::string>& more) {
    words.insert(words.end(), more.begin(), more.end());
  };
  append(judging_options(options));
  if (alone) {
    append({"--only", failed.id()});
  } else {
    const auto [index, count] = selection.shard;
    for (const std::string& glob : selection.only) append({"--only", glob});
    for (const std::string& glob : selection.skip) append({"--skip", glob});
    if (selection.max_size != kDefaultMaxSize) {
      append({"--max-size", std::to_string(selection.max_size)});
    }
    if (options.jobs > 1) append({"--jobs", std::to_string(options.jobs)});
    if (count > 1) append({"--shard", fmt::format("{}/{}", index + 1, count)});
    if (fuzzing) {
      append({"--seed", std::to_string(selection.seed), "--cases",
              std::to_string(plan.generated_up_to(
                  std::min(std::max(history.end, failed.position + options.window), plan.size()) -
                  1))});
    }
  }
  words.emplace_back("--");
  append(options.adapter_command);
  return words;
}

Results describe_run(const CheckOptions& options, const Adapter& adapter) {
  Results results{.command = options.fuzzing ? Command::fuzz : Command::run,
                  .adapter = adapter.name(),
                  .adapter_command = options.adapter_command,
                  .seed = options.selection.seed,
                  .partial = options.selection.is_partial(),
                  .skipped = options.selection.skip,
                  .large_requests = adapter.offer().large_requests};
  for (const Operation& operation : all_operations()) {
    const bool offered = std::ranges::contains(adapter.operations(), &operation);
    auto& names = offered ? results.operations : results.operations_left_out;
    names.emplace_back(operation.name);
    results.lacks_carriers |=
        std::ranges::contains(adapter.operations(), operation.cargo, &Operation::format) &&
        !std::ranges::contains(adapter.operations(), operation.cargo, &Operation::cargo);
  }
  return results;
}

Finding adapter_finding(std::string rule, std::string description, std::string log = "") {
  return {.harm = Harm::deviation,
          .rule = std::move(rule),
          .description = std::move(description),
          .log = std::move(log)};
}

std::vector<Finding> find_missing_operations(const CheckOptions& options, const Offer& required,
                                             const Adapter& adapter) {
  std::vector<std::string_view> missing;
  for (const Operation& operation : all_operations()) {
    const bool expected = std::ranges::contains(options.expected_operations, operation.name) ||
                          std::ranges::contains(required.operations, &operation);
    if (expected && !std::ranges::contains(adapter.operations(), &operation))
      missing.push_back(operation.name);
  }
  if (required.large_requests && !adapter.offer().large_requests) missing.push_back(kLargeRequests);
  if (missing.empty()) return {};
  return {adapter_finding("protocol.operations",
                          fmt::format("hello does not list {}", fmt::join(missing, ", ")))};
}

// Says whether any case got a reply.
bool search(const CheckOptions& options, const Crew& crew, const Plan& plan, Gate* gate,
            Baseline* baseline, std::span<const Trigger> known_triggers, Scorekeeper& scorekeeper) {
  Progress progress;
  std::vector<FailedCase> pending;
  std::size_t pending_bytes = 0, pending_crash_count = 0;
  const auto sink = [&](const Outcome& outcome) {
    const Verdict verdict = judge_outcome(outcome, options.policy);
    const Standing standing = gate != nullptr ? gate->hold(outcome, verdict) : Standing::unlisted;
    const bool is_exact = !verdict.failed() && verdict.tolerances.empty();
    if (baseline != nullptr ? !is_exact : verdict.failed() && !known_triggers.empty()) {
      scorekeeper.register_case(outcome.tried);
      pending.push_back({outcome, verdict, standing});
      pending_bytes += outcome.tried.request.size();
      pending_crash_count += outcome.reply && ends_process(outcome.reply->status) ? 1 : 0;
    } else {
      scorekeeper.add(outcome, verdict, standing);
    }
    progress.update([&] {
      return fmt::format("{}, {} failed", counted(scorekeeper.record().cases, "case"),
                         with_commas(scorekeeper.failures()));
    });
  };
  Patience::Foresight foresight;
  if (gate != nullptr) foresight = [&](const Case& next) { return gate->prospect_of(next); };
  Patience patience(options.timeout, foresight,
                    options.update_known_failures || baseline != nullptr);
  const Clock::time_point began = Clock::now();
  const Window window(options.window, options.timeout,
                      std::min(options.timeout, options.search_time.value_or(options.timeout)) / 4);
  const auto is_out_of_time = [&] {
    return options.search_time && Clock::now() - began > *options.search_time;
  };
  Pipeline pipeline(crew.all, plan, window, patience, sink);
  do {
    pipeline.run([&] {
      return is_out_of_time() || pending.size() > kMaxPendingFailureCount ||
             pending_bytes > kMaxPendingFailureBytes || pending_crash_count > kMaxPendingCrashCount;
    });
    mark_expected_failures(pending, known_triggers, *crew.all[0], options);
    for (auto& [outcome, verdict, standing] : std::exchange(pending, {})) {
      const bool is_regression =
          baseline != nullptr && baseline->check_regression(outcome, verdict);
      // The run fails anyway from here on, so it need not send every case that will crash.
      if (is_regression) patience.set_exhaustive(false);
      if (baseline != nullptr && !is_regression && verdict.failed()) {
        scorekeeper.add_expected_failure(outcome.tried);
      } else {
        scorekeeper.add(outcome, verdict, standing);
      }
    }
    pending_bytes = pending_crash_count = 0;
  } while (!pipeline.is_done() && !is_out_of_time());
  return patience.has_seen_a_reply();
}

// Stores the triggers of the failures in `inferred_triggers`, unless that is null.
Results check_once(const CheckOptions& options, std::span<const Trigger> known_triggers = {},
                   std::vector<Trigger>* inferred_triggers = nullptr) {
  VectorSet loaded;
  if (!options.fuzzing) loaded = VectorSet(golden_vectors());
  for (const auto& path : options.vector_paths) load_vectors(path, loaded);
  const std::vector<Vector>& vectors = loaded.all();
  std::optional<Gate> loaded_gate;
  if (!options.known_failures.empty()) loaded_gate.emplace(options, vectors);
  Gate* const gate = loaded_gate ? &*loaded_gate : nullptr;

  const Crew crew(options.jobs, options.adapter_command, options.timeout);
  Adapter& adapter = *crew.all[0];
  Results results = describe_run(options, adapter);
  Scorekeeper scorekeeper(results);
  Offer listed_offer;
  if (gate != nullptr) {
    listed_offer.operations = gate->meet(adapter.offer());
    listed_offer.large_requests = gate->misses_large_requests();
  }
  const Plan plan(options.selection, vectors, adapter.offer(),
                  gate != nullptr ? gate->cases_to_repeat() : std::vector<Case>());
  const std::unique_ptr<Baseline> baseline =
      options.baseline_command.empty() ? nullptr : std::make_unique<Baseline>(options, plan);
  std::vector<Finding> about_adapter =
      find_missing_operations(options, baseline ? baseline->get_offer() : listed_offer, adapter);
  bool replied = true;
  try {
    replied = search(options, crew, plan, gate, baseline.get(), known_triggers, scorekeeper);
    if (baseline) results.baseline = baseline->finish(scorekeeper.record().cases);
    if (std::optional<Reply> fault = crew.finish()) {
      about_adapter.push_back(adapter_finding("protocol.exit", fault->text, fault->log));
    }
  } catch (const Interrupted&) {
    results.interrupted = true;
    crew.stop();
  } catch (const BaselineError&) {
    throw;
  } catch (const UserError& error) {
    about_adapter.push_back(failed_restart(error));
    results.interrupted = true;
    crew.stop();
  }
  if (const StrayLines stray = crew.stray_lines(); stray.count > 0) {
    about_adapter.push_back(adapter_finding(
        "protocol.stdout",
        fmt::format("standard output had {} besides the replies; logs belong on standard error. "
                    "The first: {}",
                    counted(stray.count, "line"), stray.first)));
  }

  // Whoever pressed Ctrl-C is waiting. And where every operation dies at once, nothing can be
  // learnt.
  const bool all_fatal = !replied && scorekeeper.failures() > 100;
  const Brief brief{std::min(options.shrink_time, all_fatal             ? Seconds(0)
                                                  : results.interrupted ? Seconds(2)
                                                                        : Seconds::max()),
                    options.fuzzing && options.update_known_failures,
                    std::bind_front(rerun_command, std::cref(options), std::cref(plan)),
                    inferred_triggers != nullptr};
  std::unique_ptr<Subject> probe = std::make_unique<Probe>(adapter, options.policy);
  if (baseline) {
    // An interruption can leave requests in flight.
    if (results.interrupted) baseline->get_adapter().stop();
    probe = std::make_unique<RegressionProbe>(adapter, baseline->get_adapter(), options.policy);
  }
  Diagnosis diagnosis = diagnose(plan, scorekeeper.record(), *probe, brief);
  for (Finding& finding : std::span(diagnosis.findings).first(all_fatal ? 1 : 0))
    finding.when = "on every request that was sent";
  for (const Outcome& witness : diagnosis.witnesses) gate->add_witness(witness);
  if (inferred_triggers != nullptr) *inferred_triggers = diagnosis.triggers;
  scorekeeper.settle(std::move(diagnosis), about_adapter, options.update_known_failures);
  if (gate != nullptr && !results.interrupted) {
    results.gate =
        gate->settle(results.findings, std::bind_front(&Scorekeeper::finding_at, &scorekeeper));
  }
  return results;
}

// `fuzz` excuses by conditions that it measures on the adapter as it is now, where a regression can
// have widened them. Only `run` shows that, since the list says which of its cases passed.
Results check_pins_and_fuzz(const CheckOptions& options) {
  CheckOptions pinned = options;
  pinned.fuzzing = false;
  pinned.search_time.reset();
  pinned.selection = {options.selection.only, options.selection.skip};
  pinned.shrink_time = kTriggerInferenceTime;
  std::vector<Trigger> triggers;
  Results held = check_once(pinned, {}, &triggers);
  if (held.is_unfinished() || !std::ranges::all_of(held.findings, &Finding::known)) return held;

  Results results = check_once(options, triggers);
  if (!results.gate) return results;
  std::ranges::copy_if(held.findings, std::back_inserter(results.findings), &Finding::added);
  results.gate->added += held.gate->added;
  results.gate->changed += held.gate->changed;
  results.gate->fixed = held.gate->updated ? held.gate->fixed : 0;
  results.gate->removed = held.gate->removed;
  return results;
}

}  // namespace

Results check(const CheckOptions& options) {
  const Clock::time_point began = Clock::now();
  Results results = options.fuzzing && !options.known_failures.empty()
                        ? check_pins_and_fuzz(options)
                        : check_once(options);
  results.seconds = Seconds(Clock::now() - began).count();
  return results;
}

}  // namespace wirecheck
