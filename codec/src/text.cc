#include "wirecheck/text.h"

#include <simdutf.h>

#include <cstdint>

#include "addressable.h"

namespace wirecheck {
namespace {

std::uint8_t byte_at(Bytes text, std::size_t index) {
  return static_cast<std::uint8_t>(text[index]);
}

// The longest start of a valid sequence, or else one byte.
// REQUIRES: `text` starts with invalid UTF-8.
std::size_t invalid_subpart_size(Bytes text) {
  const std::uint8_t lead = byte_at(text, 0);
  if (lead < 0xE0 || lead > 0xF4) return 1;
  // The second byte's range rules out overlong forms, surrogates and all past U+10FFFF.
  const std::uint8_t low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  const std::uint8_t high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  if (text.size() == 1 || byte_at(text, 1) < low || byte_at(text, 1) > high) return 1;
  return text.size() > 2 && (byte_at(text, 2) & 0xC0) == 0x80 ? 3 : 2;
}

}  // namespace

bool is_utf8(Bytes text) {
  check_addressable(text.data(), text.size());
  return simdutf::validate_utf8(text.data(), text.size());
}

std::size_t utf8_prefix_size(Bytes text) {
  check_addressable(text.data(), text.size());
  return simdutf::validate_utf8_with_errors(text.data(), text.size()).count;
}

std::string repair_utf8(Bytes text) {
  std::string repaired;
  while (true) {
    const std::size_t valid = utf8_prefix_size(text);
    repaired += text.substr(0, valid);
    text.remove_prefix(valid);
    if (text.empty()) return repaired;
    repaired += "\uFFFD";
    text.remove_prefix(invalid_subpart_size(text));
  }
}

std::size_t wide_whitespace_size(Bytes text, End end) {
  static constexpr Bytes kWideWhitespace[] = {"\xC2\x85", "\u00A0", "\u1680", "\u2000", "\u2001",
                                              "\u2002",   "\u2003", "\u2004", "\u2005", "\u2006",
                                              "\u2007",   "\u2008", "\u2009", "\u200A", "\u2028",
                                              "\u2029",   "\u202F", "\u205F", "\u3000"};
#pragma GCC unroll 19
  for (const Bytes space : kWideWhitespace) {
    if (end == End::front ? text.starts_with(space) : text.ends_with(space)) return space.size();
  }
  return 0;
}

std::string lowercase_ascii(Bytes text) {
  std::string lowered(text);
  for (char& byte : lowered) {
    if (is_ascii_capital(byte)) byte += 'a' - 'A';
  }
  return lowered;
}

}  // namespace wirecheck
