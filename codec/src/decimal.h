// The decimal text of lengths and numbers: reading it, and saying what is wrong with it.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>

#include "wirecheck/msg.h"

namespace wirecheck::msg {

// More than 9 for a byte that is no digit.
inline std::uint64_t digit_of(char byte) {
  return static_cast<std::uint8_t>(byte) - std::uint64_t{'0'};
}

inline Bytes without_sign(Bytes text) {
  return text.substr(text.starts_with('+') || text.starts_with('-') ? 1 : 0);
}

inline bool is_digits(Bytes text) {
  return !text.empty() && std::ranges::all_of(text, [](char byte) { return digit_of(byte) <= 9; });
}

// REQUIRES: is_digits(digits).
[[gnu::noinline]] inline bool exceeds(Bytes digits, std::uint64_t most) {
  std::uint64_t value = 0;
  const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  return read.ec != std::errc() || value > most;
}

// Drops the accepted sign and zeros in front of a decimal, which leaves its canonical spelling.
[[gnu::noinline]] inline Bytes without_spelling(const Bytes text, Spellings accepted) {
  const bool plus = text.starts_with('+') && (accepted & kPlusSign) != 0;
  const bool minus = text.starts_with('-') && (accepted & kNegativeZero) != 0;
  Bytes rest = text.substr(plus || minus ? 1 : 0);
  if ((accepted & kLeadingZeros) != 0) {
    while (rest.size() > 1 && rest[0] == '0' && digit_of(rest[1]) <= 9) rest.remove_prefix(1);
  }
  return minus && !rest.starts_with('0') ? text : rest;
}

// Reads a frame with a canonical length from the front of `input`.
[[gnu::always_inline]] inline bool parse_frame(Bytes input, Bytes& value) {
  if (input.empty()) return false;
  std::uint64_t length = digit_of(input[0]);
  if (length > 9) return false;
  // Comparing after every digit also keeps the length from wrapping around.
  for (input.remove_prefix(1); length < input.size(); input.remove_prefix(1)) {
    if (input[0] == ':') {
      value = Bytes(input.data() + 1, length);
      return true;
    }
    if (length == 0 || digit_of(input[0]) > 9) return false;
    length = (length * 10) + digit_of(input[0]);
  }
  return false;
}

// Reads the whole of `text` as a canonical number, with no sign, of at most `most`.
[[gnu::always_inline]] inline bool parse_number(Bytes text, std::uint64_t most,
                                                std::uint64_t& number) {
  if (text.empty() || (text[0] == '0' && text.size() > 1)) return false;
  number = 0;
  for (const char byte : text) {
    if (digit_of(byte) > 9) return false;
    number = (number * 10) + digit_of(byte);
  }
  // Up to 18 digits are within both ranges.
  return text.size() <= 18 || !exceeds(text, most);
}

// The next three take over where the two above refuse: for accepted spellings, negative heights and
// errors. The spelling is to blame only where nothing else is wrong.
[[gnu::noinline]] inline Result<Bytes> parse_odd_frame(Bytes input, Spellings accepted) {
  if (Bytes value; parse_frame(without_spelling(input, accepted), value)) return value;
  const std::size_t colon = input.find(':');
  if (colon == Bytes::npos) return Error{Cause::no_colon, 0};
  const Bytes digits = without_sign(input.substr(0, colon));
  if (!is_digits(digits)) return Error{Cause::length_not_decimal, 0};
  if (input.starts_with('-') && exceeds(digits, 0)) return Error{Cause::length_negative, 0};
  if (exceeds(digits, input.size() - colon - 1)) return Error{Cause::length_past_end, 0};
  return Error{Cause::length_not_canonical, 0};
}

[[gnu::noinline]] inline Result<std::uint64_t> parse_odd_number(Bytes digits, std::uint64_t most,
                                                                Spellings accepted) {
  if (!is_digits(digits)) return Error{Cause::number_not_decimal, 0};
  if (exceeds(digits, most)) return Error{Cause::number_out_of_range, 0};
  if (std::uint64_t number = 0; parse_number(without_spelling(digits, accepted), most, number)) {
    return number;
  }
  return Error{Cause::number_not_canonical, 0};
}

// Gives the two's complement of a negative height.
[[gnu::noinline]] inline Result<std::uint64_t> parse_odd_height(Bytes text, Spellings accepted) {
  const bool minus = text.starts_with('-');
  const std::uint64_t most = std::uint64_t{INT64_MAX} + (minus ? 1 : 0);
  const Result<std::uint64_t> magnitude = parse_odd_number(without_sign(text), most, accepted);
  if (!magnitude) return magnitude;
  const Spellings needed = text.starts_with('+')      ? kPlusSign
                           : minus && *magnitude == 0 ? kNegativeZero
                                                      : kCanonical;
  if ((needed & ~accepted) != 0) return Error{Cause::number_not_canonical, 0};
  return minus ? -*magnitude : *magnitude;
}

}  // namespace wirecheck::msg
