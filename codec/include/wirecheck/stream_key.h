// The name of a stream, on either carrier.
#pragma once

#include <algorithm>
#include <cstddef>

#include "wirecheck/bytes.h"
#include "wirecheck/text.h"

namespace wirecheck {

inline constexpr std::size_t kMaxStreamKeySize = 249;

// The empty key counts. A stream file can hold it, and a pipe line cannot.
inline bool is_stream_key(Bytes key) {
  return key.size() <= kMaxStreamKeySize && std::ranges::all_of(key, [](char c) {
           return is_ascii_capital(c) || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') ||
                  c == '.' || c == '_' || c == '-';
         });
}

}  // namespace wirecheck
