#include "runner/window.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace wirecheck {
namespace {

constexpr Seconds kMinTargetDelay{0.04};
// The target delay as a multiple of the latency. A request can wait for the batch ahead of it and
// then for its own, so the minimum must exceed two for the window to grow.
constexpr double kPreferredLatencyMultiple = 8, kMinLatencyMultiple = 3;
constexpr double kMinGrowthFactor = 0.5, kMaxGrowthFactor = 8;
// The fraction of the time between the latency and the timeout that a batch's work may take.
constexpr double kWorkFraction = 0.5;

constexpr Seconds kHighLatency{0.005};
// At low latency, a larger window would only overflow the processor's cache.
constexpr std::size_t kMaxLowLatencySize = 2048;

constexpr std::size_t kMinBatchedSize = 64;
constexpr Seconds kMaxBatchDelay{0.002};

}  // namespace

Seconds Window::get_target_delay() const {
  return std::min(std::max(kMinTargetDelay, kPreferredLatencyMultiple * latency_),
                  std::max(max_delay_, kMinLatencyMultiple * latency_));
}

Seconds Window::get_batch_delay() const {
  return size_ < kMinBatchedSize ? Seconds(0)
                                 : std::min(kMaxBatchDelay, round_trip_ / kMinBatchedSize);
}

void Window::record_reply(Clock::time_point sent_at, Clock::time_point received_at,
                          Seconds min_latency) {
  const Clock::time_point wait_start =
      std::max(sent_at, std::exchange(last_received_at_, received_at));
  max_wait_ = std::max<Seconds>(max_wait_, received_at - wait_start);
  if (++round_reply_count_ < size_) return;

  round_reply_count_ = 0;
  round_trip_ = received_at - sent_at;
  update_latency(min_latency);
  double factor = get_target_delay() / round_trip_;
  if (const Seconds work = std::exchange(max_wait_, {}) - latency_; work > Seconds(0))
    factor = std::min(factor, kWorkFraction * (timeout_ - latency_) / work);
  factor = std::clamp(factor, kMinGrowthFactor, kMaxGrowthFactor);
  // Rounding to the nearest size would keep a small window from ever changing.
  const double exact_size = static_cast<double>(size_) * factor;
  const double new_size = factor > 1 ? std::ceil(exact_size) : std::floor(exact_size);
  size_ = std::clamp<std::size_t>(
      static_cast<std::size_t>(new_size), 1,
      is_high_latency() ? max_size_ : std::min(max_size_, kMaxLowLatencySize));
}

// The latency can rise during a run, as when the machine becomes busy. Two consecutive requests
// that were sent alone measure it again; one could be a slow case.
void Window::update_latency(Seconds min_latency) {
  const Seconds previous = std::exchange(serial_round_trip_, size_ == 1 ? round_trip_ : Seconds(0));
  latency_ = std::max(
      {min_latency, std::min(latency_, round_trip_), std::min(previous, serial_round_trip_)});
}

void Window::reset() {
  size_ = 1;
  round_reply_count_ = 0;
  max_wait_ = serial_round_trip_ = {};
}

void Window::lower_max_size(std::size_t max_size) {
  max_size_ = std::clamp<std::size_t>(max_size, 1, max_size_);
}

bool Window::is_high_latency() const { return latency_ > kHighLatency; }

}  // namespace wirecheck
