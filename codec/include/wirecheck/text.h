// UTF-8, whitespace and letter case, as docs/spec/rs.md defines them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "wirecheck/bytes.h"

namespace wirecheck {

bool is_utf8(Bytes text);

// The size of the longest prefix that is valid UTF-8.
std::size_t utf8_prefix_size(Bytes text);

// Replaces each maximal invalid subpart with U+FFFD.
std::string repair_utf8(Bytes text);

constexpr bool is_ascii_capital(char byte) { return byte >= 'A' && byte <= 'Z'; }

// Changes A-Z and nothing else.
std::string lowercase_ascii(Bytes text);

enum class End : std::uint8_t { front, back };

// The part of whitespace_size that deals with characters outside ASCII.
std::size_t wide_whitespace_size(Bytes text, End end);

// The size of the Unicode White_Space character at one end of `text`, or 0 if there is none.
inline std::size_t whitespace_size(Bytes text, End end) {
  if (text.empty()) return 0;
  const auto byte = static_cast<std::int8_t>(end == End::front ? text.front() : text.back());
  if (byte > ' ') return 0;
  if (byte < 0) return wide_whitespace_size(text, end);
  return byte == ' ' || (byte >= '\t' && byte <= '\r') ? 1 : 0;
}

inline bool has_outer_whitespace(Bytes text) {
  return whitespace_size(text, End::front) != 0 || whitespace_size(text, End::back) != 0;
}

inline Bytes trim_front(Bytes text) {
  while (const std::size_t size = whitespace_size(text, End::front)) text.remove_prefix(size);
  return text;
}

inline Bytes trim(Bytes text) {
  while (const std::size_t size = whitespace_size(text, End::back)) text.remove_suffix(size);
  return trim_front(text);
}

}  // namespace wirecheck
