// Sizes the window of requests in flight: large enough to amortize the adapter's latency, and small
// enough that an adapter which buffers its replies neither times out nor overruns --time.
#pragma once

#include <cstddef>

#include "support/clock.h"

namespace wirecheck {

inline constexpr std::size_t kDefaultWindow = 32'768;

// The size is adjusted once per round, which is as many replies as the window holds.
class Window {
 public:
  // `timeout` is the time allowed for each reply. Unless the latency requires it, no request waits
  // much longer than `max_delay` behind others.
  Window(std::size_t max_size, Seconds timeout, Seconds max_delay)
      : max_size_(max_size), timeout_(timeout), max_delay_(max_delay) {}

  std::size_t get_size() const { return size_; }
  std::size_t get_max_bytes() const { return is_high_latency() ? 32 << 20 : 4 << 20; }
  // Returns how long a request should be in flight.
  Seconds get_target_delay() const;
  // Returns how long to let replies accumulate, since a wakeup costs more than a reply does.
  Seconds get_batch_delay() const;

  // `min_latency` is the shortest round trip that the adapter has ever had.
  void record_reply(Clock::time_point sent_at, Clock::time_point received_at, Seconds min_latency);

  // Shrinks the window to one request, for a restarted adapter.
  void reset();
  void lower_max_size(std::size_t max_size);

 private:
  void update_latency(Seconds min_latency);
  bool is_high_latency() const;

  std::size_t max_size_;
  Seconds timeout_, max_delay_;
  std::size_t size_ = 1;
  Seconds latency_{};
  // The time in flight of the last round's last request.
  Seconds round_trip_{};
  // The same if that round had a single request, and otherwise 0.
  Seconds serial_round_trip_{};

  std::size_t round_reply_count_ = 0;
  Clock::time_point last_received_at_;
  // The longest wait for a reply in this round. The timeout applies to that wait.
  Seconds max_wait_{};
};

}  // namespace wirecheck
