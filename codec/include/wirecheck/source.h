// Input that may be too large to hold. The caller does the I/O.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "wirecheck/bytes.h"

namespace wirecheck {

// A reader goes over a record once to check it and again to copy it, so that a length which is
// merely claimed costs no memory. Hence offsets, and not a plain stream.
class Source {
 public:
  virtual ~Source() = default;

  // As many of the bytes from `offset` on as are at hand, and none only where the input has ended.
  // The view ends at the next call.
  virtual Bytes read(std::uint64_t offset) = 0;

  // A promise that nothing before `offset` will be read again.
  virtual void release(std::uint64_t /*offset*/) {}

  // Hands the `size` bytes at `offset` to `take` in pieces. Returns how many there were.
  template <class Take>
  std::uint64_t each_piece(std::uint64_t offset, std::uint64_t size, const Take& take) {
    std::uint64_t done = 0;
    while (done < size) {
      const Bytes piece = read(offset + done).substr(0, size - done);
      if (piece.empty()) break;
      take(piece);
      done += piece.size();
    }
    return done;
  }
};

// Bytes that are already in memory, given out at most `piece_size` at a time.
class MemorySource : public Source {
 public:
  explicit MemorySource(Bytes bytes, std::size_t piece_size = Bytes::npos)
      : bytes_(bytes), piece_size_(piece_size) {}

  Bytes read(std::uint64_t offset) override {
    return bytes_.substr(std::min<std::uint64_t>(offset, bytes_.size()), piece_size_);
  }

 private:
  Bytes bytes_;
  std::size_t piece_size_;
};

}  // namespace wirecheck
