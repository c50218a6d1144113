#include "runner/bench.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/judge.h"

namespace wirecheck {
namespace {

constexpr std::size_t kStep = 16;
// Over one step, a quadratic cost rises sixteenfold for each unit. Caches, page faults and
// logarithms stay well under this.
constexpr double kAlarmingGrowth = 5;
constexpr Seconds kBatchTime{0.001};

struct WrongAnswer {
  std::string what;
};

Seconds time_batch(Adapter& adapter, const Request& request, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) adapter.send(request);
  const Clock::time_point began = Clock::now();
  adapter.flush();
  std::vector<Reply> replies;
  replies.reserve(count);
  while (replies.size() < count && (replies.empty() || !ends_process(replies.back().status))) {
    replies.push_back(adapter.receive(*request.operation));
  }
  const Seconds elapsed = Clock::now() - began;
  // The same reply has the same verdict.
  const auto repeats = std::ranges::unique(replies, [](const Reply& one, const Reply& other) {
    return one.status == other.status && one.fields == other.fields;
  });
  for (const Reply& reply : std::span(replies.begin(), repeats.begin())) {
    const Verdict verdict = judge(request, reply);
    if (!verdict.failed()) continue;
    throw WrongAnswer{fmt::format("breaks {}{}{}", verdict.broken_rule,
                                  reply.text.empty() ? "" : ": ", reply.text)};
  }
  return elapsed;
}

// The time for one request, within a batch that is long enough to hide the pipe's latency. A
// batch can be long by accident, so it takes three to settle that, unless they are very long.
Seconds time_request(Adapter& adapter, const Request& request) {
  const Seconds long_enough = std::max(kBatchTime, 4 * adapter.latency());
  Seconds best = Seconds::max();
  std::size_t count = 1;
  for (int long_batches = 0; long_batches < 3;) {
    const Seconds elapsed = time_batch(adapter, request, count);
    best = std::min(best, elapsed / count);
    long_batches += elapsed > Seconds(0.2) ? 3 : elapsed > long_enough ? 1 : 0;
    if (best * count < long_enough) count *= 4;
  }
  return best;
}

// Noise only ever adds time, so the least is the truest.
void improve(Timing& timing, const Request& request, Adapter& adapter, Adapter& reference) {
  timing.adapter = std::min(timing.adapter, time_request(adapter, request));
  timing.reference = std::min(timing.reference, time_request(reference, request));
}

}  // namespace

bool Timing::grows_too_fast() const { return growth > kAlarmingGrowth; }

std::vector<Timing> time_workload(const Operation& operation, const Workload& workload,
                                  Adapter& adapter, Adapter& reference) {
  std::size_t size = workload.largest;
  while (size > kStep * 2) size /= kStep;
  std::vector<Timing> timings;
  for (; size <= workload.largest; size *= kStep) {
    const Request request{&operation, workload.arguments(size)};
    Timing timing{size, Seconds::max(), Seconds::max()};
    try {
      // A suspect size gets more rounds, so that a busy machine raises no alarm.
      const Clock::time_point enough = after(Seconds(1));
      for (int round = 0;
           round == 0 || (timing.grows_too_fast() && round < 20 && Clock::now() < enough);
           ++round) {
        improve(timing, request, adapter, reference);
        if (!timings.empty()) timing.growth = timing.adapter / timings.back().adapter / kStep;
      }
    } catch (const WrongAnswer& wrong) {
      timing = {.size = size, .failure = wrong.what};
    }
    timings.push_back(timing);
    if (timing.failure || timing.grows_too_fast()) break;
  }
  return timings;
}

}  // namespace wirecheck
