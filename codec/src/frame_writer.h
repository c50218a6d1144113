// Writes the frames of `msg` messages and relay entries.
#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "put.h"
#include "wirecheck/msg.h"

namespace wirecheck::msg {

// As many characters as 2^64 - 1 and -2^63 have.
inline constexpr std::size_t kMaxNumberSize = 20;

// "00" to "99", back to back.
inline constexpr auto kDigitPairs = [] {
  std::array<char, 200> pairs{};
  for (std::size_t i = 0; i < 100; ++i) {
    pairs[2 * i] = static_cast<char>('0' + (i / 10));
    pairs[(2 * i) + 1] = static_cast<char>('0' + (i % 10));
  }
  return pairs;
}();

// Upper bounds on what the put functions write.
inline std::size_t frame_room(Bytes value) { return kMaxNumberSize + 1 + value.size(); }
inline std::size_t message_room(const Message& m) {
  return (2 * (3 + kMaxNumberSize)) + frame_room(m.from) + frame_room(m.topic) +
         frame_room(m.kind) + frame_room(m.ref) + frame_room(m.body);
}

// Each returns the end of what it wrote. REQUIRES: `out` has room.
[[gnu::always_inline]] inline char* put_length(std::size_t length, char* out) {
  if (length < 10) {
    *out++ = static_cast<char>('0' + length);
  } else if (length < 100) {
    out = put(Bytes(&kDigitPairs[2 * length], 2), out);
  } else {
    out = std::to_chars(out, out + kMaxNumberSize, length).ptr;
  }
  *out++ = ':';
  return out;
}

[[gnu::always_inline]] inline char* put_frame(Bytes value, char* out) {
  return put(value, put_length(value.size(), out));
}

[[gnu::always_inline]] inline char* put_number(std::integral auto number, char* out) {
  // Up to nine characters have a length of one digit, and fit 32 bits, where division is cheaper.
  if (std::cmp_greater(number, -100'000'000) && number < 1'000'000'000) {
    char* const text = out + 2;
    char* const end = std::to_chars(text, text + 9, static_cast<std::int32_t>(number)).ptr;
    out[0] = static_cast<char>('0' + (end - text));
    out[1] = ':';
    return end;
  }
  char text[kMaxNumberSize];
  return put_frame(Bytes(text, std::to_chars(text, text + kMaxNumberSize, number).ptr), out);
}

[[gnu::always_inline]] inline char* put_message(const Message& message, char* out) {
  out = put_number(message.seq, out);
  out = put_number(message.height, out);
  out = put_frame(message.from, out);
  out = put_frame(message.topic, out);
  out = put_frame(message.kind, out);
  out = put_frame(message.ref, out);
  return put_frame(message.body, out);
}

}  // namespace wirecheck::msg
