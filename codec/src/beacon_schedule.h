// Where a stream file's beacons are due.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "wirecheck/stream_file.h"
#include "wirecheck/stream_key.h"

namespace wirecheck::stream_file {

inline constexpr std::uint32_t kEmptyBeaconSize = 7;
// A marker with an empty key.
inline constexpr std::uint32_t kMinMarkerSize = 27;
inline constexpr std::uint32_t kUnknownInterval = UINT32_MAX;

// Returns how many markers a writer puts in a beacon: half of what fits with the longest keys.
constexpr std::uint32_t get_marker_capacity(std::uint32_t interval) {
  return std::min<std::uint32_t>(255, (interval - kEmptyBeaconSize) / 282) / 2;
}

constexpr std::uint32_t get_max_beacon_size(std::uint32_t interval) {
  return kEmptyBeaconSize + (get_marker_capacity(interval) * (kMinMarkerSize + kMaxStreamKeySize));
}

struct BeaconSpan {
  std::uint64_t offset = 0;
  std::uint32_t size = 0;
  // How many bytes of the record that it cuts follow it, without later beacons.
  std::uint32_t remaining = 0;

  std::uint64_t get_end() const { return offset + size; }
  // Returns where that record would end if this beacon and all later ones were absent.
  std::uint64_t get_nominal_end() const { return offset + remaining; }
};

// The offsets count from the last beacon that was read, since inserted or deleted bytes move them.
class BeaconSchedule {
 public:
  BeaconSchedule(std::uint64_t header_offset, std::uint32_t interval)
      : origin_(header_offset), interval_(interval) {}

  std::uint32_t get_interval() const { return interval_; }
  std::uint32_t get_last_size() const { return last_size_; }

  // Returns the first offset, at or after `offset`, where a beacon is due.
  std::uint64_t get_next_due(std::uint64_t offset) const {
    return offset <= origin_ + interval_
               ? origin_ + interval_
               : origin_ + ((offset - origin_ + interval_ - 1) / interval_ * interval_);
  }
  bool is_due(std::uint64_t offset) const { return get_next_due(offset) == offset; }

  // Two equal distances in a row override the interval of the header, which has no checksum.
  void add_beacon(const BeaconSpan& beacon) {
    const std::uint64_t distance = beacon.offset - std::exchange(origin_, beacon.offset);
    const bool is_repeated = std::exchange(last_distance_, distance) == distance;
    if ((is_repeated || interval_ == kUnknownInterval) && distance >= kHeaderSize)
      interval_ = std::min<std::uint64_t>(distance, kUnknownInterval);
    last_size_ = beacon.size;
    is_reliable = true;
  }

  // False from reported corruption up to the next beacon, which that corruption may have moved.
  bool is_reliable = true;

 private:
  std::uint64_t origin_, last_distance_ = 0;
  std::uint32_t interval_, last_size_ = kEmptyBeaconSize;
};

}  // namespace wirecheck::stream_file
