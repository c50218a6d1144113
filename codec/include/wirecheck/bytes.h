// Views in, a caller's buffer out.
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

namespace wirecheck {

// Arbitrary bytes that someone else owns. They need not be text.
using Bytes = std::string_view;

// Storage that a call writes its result into. Reuse one and the calls stop allocating. Unlike
// std::string it never clears memory, which would cost as much as the base64 itself.
//
// A view into a Buffer survives a move, and ends at the Buffer's next use. So the input of a call
// must not point into the Buffer that the call writes to.
class Buffer {
 public:
  // Discards the contents, and returns `size` uninitialised bytes.
  char* reset(std::size_t size) {
    if (!data_ || size > capacity_) [[unlikely]] {
      data_ = std::make_unique_for_overwrite<char[]>(size);
      capacity_ = size;
    }
    return data_.get();
  }

  // Replaces the contents with a copy of `bytes`.
  Bytes assign(Bytes bytes) {
    char* const copy = reset(bytes.size());
    return {copy, bytes.copy(copy, bytes.size())};
  }

 private:
  std::unique_ptr<char[]> data_;
  std::size_t capacity_ = 0;
};

}  // namespace wirecheck
