// What people really send, from the tables in content/. Each line of those is one sample, with the
// escapes of support/escape.h and \e for nothing at all; a tab parts columns, and # starts a
// comment.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wirecheck::gen {

// Documents, escapes, literals, texts and binary streams: each means something to some library.
const std::vector<std::string>& samples();

struct Label {
  std::string name, value;
  // What the two describe truly.
  std::string content;
};
const std::vector<Label>& labels();

// Pairs of names that some map or cache takes for one, by their hash or by its idea of equality.
const std::vector<std::pair<std::string, std::string>>& lookalike_names();

// What a reader may look for, character by character.
inline constexpr std::string_view kDelimiters = ":\n\r \t=+-/019";
// Characters that join the one before them into one grapheme.
inline constexpr char32_t kMarks[] = {0x301, 0x200D, 0xFE0F};
// Characters that a comparison by culture passes over.
inline constexpr char32_t kIgnorables[] = {0x00, 0xAD, 0x200B, 0x200D, 0xFEFF};

// What passes for an ASCII character once it is cut to 7, 8 or 16 bits, or made narrow.
std::vector<std::string> lookalikes_of(char ascii);

}  // namespace wirecheck::gen
