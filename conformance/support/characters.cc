#include "support/characters.h"

#include <simdutf.h>

#include <algorithm>
#include <bit>
#include <cstdint>

namespace wirecheck {

Character get_character(Bytes& text) {
  const auto lead = static_cast<std::uint8_t>(text.front());
  Character character{text.substr(0, 1), lead};
  if (lead >= 0x80) {
    const Bytes sequence = text.substr(0, std::min(std::countl_one(lead), 4));
    char32_t decoded[4];
    if (simdutf::convert_utf8_to_utf32(sequence.data(), sequence.size(), decoded) == 1) {
      character = {sequence, decoded[0]};
    } else {
      character.code_point.reset();
    }
  }
  text.remove_prefix(character.bytes.size());
  return character;
}

bool is_ascii(Bytes bytes) { return simdutf::validate_ascii(bytes.data(), bytes.size()); }

std::string to_utf8(char32_t code_point) {
  char bytes[4];
  return {bytes, simdutf::convert_valid_utf32_to_utf8(&code_point, 1, bytes)};
}

std::size_t character_start(Bytes bytes, std::size_t offset) {
  for (int steps = 0; steps < 3 && offset > 0 && offset < bytes.size(); ++steps, --offset) {
    if ((bytes[offset] & 0xC0) != 0x80) break;
  }
  return offset;
}

Contrast contrast(Bytes bytes, Bytes other) {
  std::size_t head = std::ranges::mismatch(bytes, other).in1 - bytes.begin();
  head = std::min(character_start(bytes, head), character_start(other, head));
  const Bytes rest = bytes.substr(head);
  const Bytes other_rest = other.substr(head);
  std::size_t tail =
      std::mismatch(rest.rbegin(), rest.rend(), other_rest.rbegin(), other_rest.rend()).first -
      rest.rbegin();
  for (int steps = 0; steps < 3 && tail > 0 && (rest[rest.size() - tail] & 0xC0) == 0x80; ++steps) {
    --tail;
  }
  return {bytes.substr(0, head), rest.substr(0, rest.size() - tail),
          rest.substr(rest.size() - tail), other_rest.substr(0, other_rest.size() - tail)};
}

}  // namespace wirecheck
