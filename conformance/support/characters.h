// Walks bytes that may or may not be UTF-8, one character at a time.
#pragma once

#include <cctype>
#include <optional>
#include <string>

#include "wirecheck/bytes.h"

namespace wirecheck {

inline constexpr Bytes kByteOrderMark = "\uFEFF";

struct Character {
  Bytes bytes;
  // Absent for a byte that starts no valid sequence.
  std::optional<char32_t> code_point;
};

// Takes one character off the front. REQUIRES: `text` is not empty.
Character get_character(Bytes& text);

inline bool is_alphanumeric(char byte) {
  return std::isalnum(static_cast<unsigned char>(byte)) != 0;
}

bool is_ascii(Bytes bytes);

// Moves `offset` back to the start of the character that it is inside.
std::size_t character_start(Bytes bytes, std::size_t offset);

// REQUIRES: `code_point` is a Unicode scalar value.
std::string to_utf8(char32_t code_point);

// Bytes cut into what they share with others at each end, and the rest, at whole characters.
struct Contrast {
  Bytes before;
  Bytes different;
  Bytes after;
  // What the others have in the place of `different`.
  Bytes instead;
};

Contrast contrast(Bytes bytes, Bytes other);

}  // namespace wirecheck
