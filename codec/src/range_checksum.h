// The stream file's CRC of any byte range, in constant time.
#pragma once

#include <cstdint>
#include <deque>

#include "wirecheck/source.h"

namespace wirecheck::stream_file {

// Returns the checksum that results from continuing `value` over `count` zero bytes. A CRC is
// linear, so the checksum of A followed by B is that of A shifted by B's size, XOR that of B alone.
std::uint16_t shift_checksum(std::uint16_t value, std::uint64_t count);

// Reads each byte once, to store the checksums of the prefixes that end at regular offsets.
class RangeChecksum {
 public:
  explicit RangeChecksum(Source& source) : source_(source) {}

  // Returns the checksum of [begin, end) with the initial value 0. Those bytes must exist.
  std::uint16_t compute(std::uint64_t begin, std::uint64_t end);

  // Promises that no later range begins before `offset`.
  void release(std::uint64_t offset);

 private:
  static constexpr std::uint64_t kCheckpointSpacing = 128;

  std::uint16_t extend(std::uint16_t initial, std::uint64_t begin, std::uint64_t end);
  std::uint16_t compute_prefix(std::uint64_t end);

  Source& source_;
  // Element i is the checksum of the prefix that ends at checkpoint `first_checkpoint_ + i`.
  std::deque<std::uint16_t> checkpoints_{0};
  std::uint64_t first_checkpoint_ = 0;
};

}  // namespace wirecheck::stream_file
