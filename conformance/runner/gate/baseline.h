// Compares an adapter with the adapter of another build, case by case.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runner/check.h"
#include "runner/probe.h"
#include "support/user_error.h"

namespace wirecheck {

enum class Change : std::uint8_t { better, same, worse };

// A verdict is worse if its severity is higher, or if it passes but needs one more tolerance.
Change compare_verdicts(const Verdict& before, const Verdict& after);

// Returns the verdict of a case that got worse. That is a failure even if the reply is tolerated.
Verdict judge_regression(const Request& request, const Reply& reply, const Verdict& before,
                         Policy policy);

// The baseline's adapter did not start, so there is nothing to compare with.
class BaselineError : public UserError {
 public:
  explicit BaselineError(const UserError& cause)
      : UserError(std::string("--baseline: ") + cause.what()) {}
};

// The baseline gets the same cases in the same order as the adapter, so that a bug that depends on
// earlier requests shows in both. It gets none until a case needs the comparison.
class Baseline {
 public:
  Baseline(const CheckOptions& options, const Plan& plan);
  Baseline(const Baseline&) = delete;

  const Offer& get_offer() const { return adapter_.offer(); }
  Adapter& get_adapter() { return adapter_; }

  // Takes each outcome that failed or is tolerated, in the order of their positions. If it got
  // worse, updates `verdict` to a failure and returns true.
  bool check_regression(const Outcome& outcome, Verdict& verdict);
  // Counts the remaining cases before `end_position` as passed by the adapter.
  BaselineResult finish(std::size_t end_position);

 private:
  struct CaseResult {
    Verdict verdict;
    // Empty without a reply.
    std::string fingerprint;
  };

  void add_outcome(const Outcome& outcome);
  void advance_to(std::size_t end_position);

  const CheckOptions& options_;
  Adapter adapter_;
  Patience patience_;
  Pipeline pipeline_;
  // By position, for the cases that the baseline does not pass and that are not yet compared. There
  // is no result for a case that it does not offer.
  std::map<std::size_t, std::optional<CaseResult>> results_;
  std::size_t next_position_ = 0;
  BaselineResult summary_;
};

// The subject of a diagnosis that sees only regressions as failures, so that shrinking one cannot
// end at a bug that the baseline has too.
class RegressionProbe final : public Subject {
 public:
  RegressionProbe(Adapter& adapter, Adapter& baseline, const Policy& policy)
      : current_(adapter, policy), baseline_(baseline, policy), policy_(policy) {}

  const Offer& offer() const override { return current_.offer(); }
  std::vector<Observation> observe(std::span<const Request> requests, Wait wait) override;
  Seconds latency() const override { return current_.latency() + baseline_.latency(); }
  void restart() override;
  std::string take_log() override { return current_.take_log(); }

 private:
  Probe current_, baseline_;
  const Policy& policy_;
};

}  // namespace wirecheck
