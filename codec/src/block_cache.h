// Random access to a Source, in bounded memory.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "wirecheck/source.h"

namespace wirecheck {

// A direct-mapped cache of up to 32 MiB. It reads no further ahead than `source` has bytes at hand,
// so it never waits for more of a live pipe than was asked for.
class BlockCache final : public Source {
 public:
  static constexpr std::uint64_t kBlockSize = 4096;
  static constexpr int kEndOfInput = -1;

  // `source` must keep the whole block of each offset that is read, and none is before `start`.
  BlockCache(Source& source, std::uint64_t start)
      : source_(source), first_block_(start / kBlockSize) {}

  Bytes read(std::uint64_t offset) override {
    return get_byte(offset) == kEndOfInput ? Bytes() : current_.substr(offset - current_start_);
  }

  // Returns 0 to 255, or kEndOfInput.
  int get_byte(std::uint64_t offset) {
    if (offset - current_start_ >= current_.size() && !load(offset)) return kEndOfInput;
    return static_cast<std::uint8_t>(current_[offset - current_start_]);
  }

 private:
  static constexpr std::size_t kSlotCount = 8192;

  struct Slot {
    std::uint64_t start = UINT64_MAX;
    std::string bytes;
  };

  // Makes the block of `offset` current. Returns false if the input ends before `offset`.
  bool load(std::uint64_t offset) {
    if (offset >= end_bound_) return false;
    const std::size_t index = ((offset / kBlockSize) - first_block_) % kSlotCount;
    if (index >= slots_.size()) slots_.resize(index + 1);
    Slot& slot = slots_[index];
    current_start_ = offset / kBlockSize * kBlockSize;
    if (slot.start != current_start_) slot.bytes.clear();
    slot.start = current_start_;
    while (slot.start + slot.bytes.size() <= offset && offset < end_bound_) {
      const Bytes piece = source_.read(slot.start + slot.bytes.size());
      if (piece.empty()) end_bound_ = slot.start + slot.bytes.size();
      slot.bytes += piece.substr(0, kBlockSize - slot.bytes.size());
    }
    current_ = slot.bytes;
    return offset < end_bound_;
  }

  Source& source_;
  std::uint64_t first_block_;
  std::vector<Slot> slots_;
  Bytes current_;
  std::uint64_t current_start_ = 0;
  // The lowest offset that is known to have no byte.
  std::uint64_t end_bound_ = UINT64_MAX;
};

}  // namespace wirecheck
