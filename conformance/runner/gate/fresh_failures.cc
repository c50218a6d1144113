#include "runner/gate/fresh_failures.h"

namespace wirecheck {

void mark_expected_failures(std::span<FailedCase> failures, std::span<const Trigger> triggers,
                            Adapter& adapter, const CheckOptions& options) {
  std::vector<FailedCase*> retested;
  std::vector<Request> remainders;
  for (FailedCase& failure : failures) {
    if (failure.standing != Standing::unlisted) continue;
    auto [remainder, is_unavoidable] = remove_triggers(failure.outcome.tried.request, triggers);
    if (is_unavoidable) failure.standing = Standing::listed;
    if (!remainder || !adapter.offer().takes(*remainder)) continue;
    retested.push_back(&failure);
    remainders.push_back(std::move(*remainder));
  }
  const Plan plan(std::move(remainders));
  Patience patience(options.timeout);
  const auto classify = [&](const Outcome& retest) {
    if (retest.reply && !judge(retest.tried.request, *retest.reply, options.policy).failed())
      retested[retest.tried.position]->standing = Standing::listed;
  };
  Pipeline({&adapter}, plan, {options.window, options.timeout, options.timeout / 4}, patience,
           classify)
      .run();
}

}  // namespace wirecheck
