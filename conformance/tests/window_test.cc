#include "runner/window.h"

#include <gtest/gtest.h>

#include <deque>
#include <functional>

namespace wirecheck {
namespace {

constexpr Seconds kTimeout{10};
constexpr std::size_t kRequestCount = 80'000;

struct Simulation {
  std::size_t batch_count = 0;
  Seconds max_batch_time{};
};

// Simulates an adapter that reads a batch, works for `get_batch_time(index, size)`, and then
// flushes. With `has_head_start` it starts on the first eighth of a refilled window.
Simulation simulate(const std::function<Seconds(std::size_t, std::size_t)>& get_batch_time,
                    bool has_head_start = false) {
  Window window(kDefaultWindow, kTimeout, kTimeout / 4);
  Simulation simulation;
  Clock::time_point now;
  std::deque<Clock::time_point> sent_at;
  Seconds min_latency = Seconds::max();
  for (std::size_t reply_count = 0; reply_count < kRequestCount;) {
    const std::size_t waiting_count = sent_at.size();
    sent_at.resize(std::max(waiting_count, window.get_size()), now);
    const std::size_t size =
        has_head_start && waiting_count == 0 ? (sent_at.size() + 7) / 8 : sent_at.size();
    const Seconds time = get_batch_time(simulation.batch_count++, size);
    simulation.max_batch_time = std::max(simulation.max_batch_time, time);
    min_latency = std::min(min_latency, time);
    now += std::chrono::duration_cast<Clock::duration>(time);
    for (std::size_t i = 0; i < size; ++i, ++reply_count, sent_at.pop_front())
      window.record_reply(sent_at.front(), now, min_latency);
  }
  return simulation;
}

TEST(Window, GrowsAtAnyLatencyBelowTheTimeout) {
  for (const double latency : {0.01, 0.5, 2.4, 2.6, 5.1, 5.5, 7.5, 8.0, 9.5}) {
    for (const bool has_head_start : {false, true}) {
      const Simulation simulation =
          simulate([=](std::size_t, std::size_t size) { return Seconds(latency + (1e-5 * size)); },
                   has_head_start);
      EXPECT_LT(simulation.batch_count, 100) << latency;
      EXPECT_LT(simulation.max_batch_time, kTimeout) << latency;
    }
  }
}

TEST(Window, GrowsAgainAfterTheLatencyRises) {
  const Simulation simulation =
      simulate([](std::size_t index, std::size_t) { return Seconds(index < 3 ? 0.3 : 5.5); });
  EXPECT_LT(simulation.batch_count, 50);
}

TEST(Window, KeepsEachBatchOfASlowAdapterWithinTheTimeout) {
  for (const double latency : {0.0, 1.0, 5.5, 9.0}) {
    for (const double request_time : {0.001, 0.02, 0.1}) {
      const Simulation simulation = simulate(
          [=](std::size_t, std::size_t size) { return Seconds(latency + (request_time * size)); });
      EXPECT_LT(simulation.max_batch_time, kTimeout) << latency << " " << request_time;
    }
  }
}

}  // namespace
}  // namespace wirecheck
