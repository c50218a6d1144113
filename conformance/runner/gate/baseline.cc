#include "runner/gate/baseline.h"

#include <algorithm>
#include <utility>

#include "cases/pins.h"

namespace wirecheck {
namespace {

// 0 for a pass, 1 for a tolerated reply, and more for each level of harm.
int get_severity(const Verdict& verdict) {
  if (!verdict.failed()) return verdict.tolerances.empty() ? 0 : 1;
  return 2 + std::to_underlying(Harm::deviation) - std::to_underlying(verdict.harm);
}

std::optional<ToleranceId> find_added_tolerance(const Verdict& before, const Verdict& after) {
  for (const ToleranceId tolerance : after.tolerances) {
    if (!std::ranges::contains(before.tolerances, tolerance)) return tolerance;
  }
  return std::nullopt;
}

std::string get_fingerprint(const Outcome& outcome) {
  return outcome.reply ? pin_of(outcome.tried.request, *outcome.reply) : "";
}

Adapter start_baseline(const CheckOptions& options) {
  try {
    return {{"sh", "-c", options.baseline_command}, options.timeout};
  } catch (const UserError& error) {
    throw BaselineError(error);
  }
}

}  // namespace

Change compare_verdicts(const Verdict& before, const Verdict& after) {
  const int difference = get_severity(after) - get_severity(before);
  if (difference != 0) return difference > 0 ? Change::worse : Change::better;
  if (after.failed()) return Change::same;
  if (find_added_tolerance(before, after)) return Change::worse;
  return after.tolerances.size() < before.tolerances.size() ? Change::better : Change::same;
}

Verdict judge_regression(const Request& request, const Reply& reply, const Verdict& before,
                         Policy policy) {
  Verdict after = judge(request, reply, policy);
  if (after.failed()) return after;
  const std::string tolerance(find_added_tolerance(before, after).value());
  std::erase(policy.allowed, tolerance);
  policy.denied.push_back(tolerance);
  return judge(request, reply, policy);
}

Baseline::Baseline(const CheckOptions& options, const Plan& plan)
    : options_(options),
      adapter_(start_baseline(options)),
      // A case that is not sent would count as a crash, and so hide any regression.
      patience_(
          options.timeout,
          [this](const Case& next) {
            return adapter_.offer().takes(next.request) ? Prospect::reply : Prospect::not_offered;
          },
          /*exhaustive=*/true),
      pipeline_({&adapter_}, plan, {options.window, options.timeout, options.timeout / 4},
                patience_, std::bind_front(&Baseline::add_outcome, this)) {}

void Baseline::add_outcome(const Outcome& outcome) {
  const std::size_t position = outcome.tried.position;
  next_position_ = position + 1;
  if (!outcome.sent) {
    results_[position] = std::nullopt;
  } else if (Verdict verdict = judge_outcome(outcome, options_.policy); get_severity(verdict) > 0) {
    results_[position] = {std::move(verdict), get_fingerprint(outcome)};
  }
}

void Baseline::advance_to(std::size_t end_position) {
  try {
    if (next_position_ < end_position)
      pipeline_.run([&] { return next_position_ >= end_position; });
  } catch (const UserError& error) {
    throw BaselineError(error);
  }
}

bool Baseline::check_regression(const Outcome& outcome, Verdict& verdict) {
  const std::size_t position = outcome.tried.position;
  advance_to(position + 1);
  summary_.was_run = true;
  for (; !results_.empty() && results_.begin()->first < position; results_.erase(results_.begin()))
    summary_.better_count += results_.begin()->second ? 1 : 0;

  const auto node = results_.extract(position);
  if (node && !node.mapped()) {
    ++summary_.not_offered_count;
    return false;
  }
  const CaseResult before = node ? *node.mapped() : CaseResult{};
  const Change change = compare_verdicts(before.verdict, verdict);
  if (change == Change::worse) {
    ++summary_.worse_count;
    if (outcome.reply)
      verdict =
          judge_regression(outcome.tried.request, *outcome.reply, before.verdict, options_.policy);
    return true;
  }
  if (change == Change::better) {
    ++summary_.better_count;
  } else if (verdict.failed() && outcome.reply && !before.fingerprint.empty() &&
             !pins_agree(before.fingerprint, get_fingerprint(outcome))) {
    if (summary_.changed_count++ == 0) summary_.first_changed_case = outcome.tried.id();
  }
  return false;
}

BaselineResult Baseline::finish(std::size_t end_position) {
  if (summary_.was_run) advance_to(end_position);
  for (const auto& [position, result] : results_)
    summary_.better_count += position < end_position && result ? 1 : 0;
  return summary_;
}

std::vector<Observation> RegressionProbe::observe(std::span<const Request> requests, Wait wait) {
  std::vector<Observation> observations = current_.observe(requests, wait);
  std::vector<Request> compared;
  std::vector<Observation*> compared_observations;
  for (std::size_t index = 0; index < observations.size(); ++index) {
    Observation& observation = observations[index];
    if (baseline_.offer().takes(requests[index])) {
      compared.push_back(requests[index]);
      compared_observations.push_back(&observation);
    } else {
      observation.is_expected_failure = std::exchange(observation.verdict, {}).failed();
    }
  }
  // The baseline stops at a request that ends its process, and then gets the rest.
  for (std::size_t index = 0; index < compared.size();) {
    for (const Observation& before : baseline_.observe(std::span(compared).subspan(index), wait)) {
      Observation& after = *compared_observations[index];
      if (compare_verdicts(before.verdict, after.verdict) == Change::worse) {
        after.verdict = judge_regression(compared[index], after.actual, before.verdict, policy_);
      } else {
        after.is_expected_failure = std::exchange(after.verdict, {}).failed();
      }
      ++index;
    }
  }
  return observations;
}

void RegressionProbe::restart() {
  current_.restart();
  baseline_.restart();
}

}  // namespace wirecheck
