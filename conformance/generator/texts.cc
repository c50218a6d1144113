#include "generator/texts.h"

#include "generator/content.h"
#include "generator/numbers.h"
#include "support/characters.h"

namespace wirecheck::gen {
namespace {

using namespace std::string_view_literals;

constexpr Bytes kLetters = "abcdefghijklmnopqrstuvwxyz";
constexpr Bytes kPrintable =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 "
    "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";

constexpr char32_t kWhitespaceAndNearMisses[] = {
    ' ',    ' ',    '\t',   '\n',   '\n',   '\v',   '\f',   '\r',   '\r',   0x85,   0xA0,
    0x1680, 0x2000, 0x2001, 0x2002, 0x2003, 0x2004, 0x2005, 0x2006, 0x2007, 0x2008, 0x2009,
    0x200A, 0x2028, 0x2029, 0x202F, 0x205F, 0x3000, 0x00,   0x08,   0x0E,   0x1C,   0x1D,
    0x1E,   0x1F,   0x7F,   0xAD,   0x180E, 0x200B, 0x2060, 0x2800, 0xFEFF};

// The ends of each UTF-8 length; characters that fold, decompose or count as digits; and ones
// whose last byte, or low byte in UTF-16, looks like whitespace or a colon.
constexpr char32_t kAwkwardCharacters[] = {
    0x80,    0xFF,     0x100,   0x7FF,  0x800,  0xD7FF, 0xE000, 0xFFFD, 0xFFFE, 0xFFFF,
    0x10000, 0xC9,     0xE9,    0xDF,   0x130,  0x131,  0x17F,  0x3A3,  0x212A, 0x212B,
    0x301,   0xFB01,   0x661,   0xFF11, 0xB2,   0xFF1A, 0xE0,   0xC5,   0x10A,  0x13A,
    0x120,   0x10FFFF, 0x1F600, 0x20AC, 0x4E2D, 0x202E, 0x416,  0x10400};

constexpr Bytes kInvalidUtf8[] = {"\xFF",
                                  "\xFE",
                                  "\x80",
                                  "\xBF",
                                  "\x85",
                                  "\xA0",
                                  "\xC3",
                                  "\xE2\x82",
                                  "\xF0\x9F\x98",
                                  "\xC0\x80",
                                  "\xC0\xA0",
                                  "\xC1\xBF",
                                  "\xE0\x9F\xBF",
                                  "\xF0\x8F\xBF\xBF",
                                  "\xED\xA0\x80",
                                  "\xED\xBF\xBF",
                                  "\xED\xA0\xBD\xED\xB8\x80",
                                  "\xF4\x90\x80\x80",
                                  "\xF5\x80\x80\x80",
                                  "\xF8\x88\x80\x80\x80",
                                  "\xFF\xFE"};

// The syntax of these formats, and of whatever a port might pass its data through.
constexpr Bytes kTokens[] = {":",    ":",   ": ",      "::",    "\r\n",    "\n\n",   "  ", "\n ",
                             "0:",   "1:",  "2:ab",    "40",    "0",       "7",      "-1", "=",
                             "==",   ",",   ", ",      ";",     "|",       "#",      "\"", "'",
                             "\\",   "\\n", "\\u0041", "%",     "%s",      "%20",    "$&", "$1",
                             "${a}", "{}",  "{0}",     "&amp;", "<a>",     "[a]",    "+",  "/",
                             "..",   "_",   "\0\0"sv,  "\x1A",  "\x1B[0m", "e\u0301"};

char32_t any_code_point(Choices& choices) {
  const std::size_t end = choices.pick<std::size_t>({0x100, 0x800, 0x3100, 0x10000, 0x110000});
  const std::size_t code_point = choices.between(0x80, end - 1);
  const bool surrogate = code_point >= 0xD800 && code_point <= 0xDFFF;
  return static_cast<char32_t>(surrogate ? code_point - 0x800 : code_point);
}

// Appends exactly `size` bytes, from `alphabet` or else of any value.
void fill_with_bytes(Choices& choices, Bytes alphabet, std::size_t size, std::string& out) {
  out.resize(out.size() + size);
  char* const filling = out.data() + out.size() - size;
  const auto byte_for = [&](std::uint8_t roll) {
    return alphabet.empty() ? static_cast<char>(roll) : alphabet[roll * alphabet.size() >> 8];
  };
  // A fuzzer steers the first bytes one by one, and should not have to supply a megabyte.
  constexpr std::size_t kSteered = 32;
  std::uint64_t rolls = 0;
  const std::uint64_t seed = size > kSteered ? choices.bits() : 0;
  for (std::size_t i = 0; i < size; ++i, rolls >>= 8) {
    if (i % 8 == 0) rolls = i < kSteered ? choices.bits() : mix(seed + i);
    filling[i] = byte_for(static_cast<std::uint8_t>(rolls));
  }
}

// Appends exactly `size` bytes of valid UTF-8. A short motif repeats from a random offset, so that
// some character lies across every block boundary.
void fill_with_characters(Choices& choices, std::size_t size, std::string& out) {
  std::string motif;
  for (std::size_t count = choices.between(1, 3); count > 0; --count) {
    motif += to_utf8(choices.pick<char32_t>({0xE9, 0x20AC, 0x1F600, 0x4E2D, 0x416}));
  }
  const std::size_t end = out.size() + size;
  out.append(std::min(size, choices.below(4)), 'a');
  while (out.size() + motif.size() <= end) out += motif;
  out.resize(end, 'a');
}

enum class Flavour : std::uint8_t { letters, printable, digits, repeated, characters, binary };

void fill(Choices& choices, Flavour flavour, std::size_t size, std::string& out) {
  if (size == 0) return;
  switch (flavour) {
    case Flavour::letters:
      return fill_with_bytes(choices, kLetters, size, out);
    case Flavour::printable:
      return fill_with_bytes(choices, kPrintable, size, out);
    case Flavour::digits:
      return fill_with_bytes(choices, "0123456789", size, out);
    case Flavour::repeated:
      return fill_with_bytes(
          choices, choices.pick({" "sv, "\0"sv, "\xFF"sv, ":"sv, "a "sv, "a\n"sv}), size, out);
    case Flavour::characters:
      return fill_with_characters(choices, size, out);
    case Flavour::binary:
      return fill_with_bytes(choices, "", size, out);
  }
}

void fill_and_plant(Choices& choices, Flavour flavour, std::size_t size, std::size_t oddities,
                    std::string& out) {
  for (; oddities > 0; --oddities) {
    const std::string planted = oddity(choices);
    if (planted.size() > size) continue;
    const std::size_t before = any_position(choices, size - planted.size());
    fill(choices, flavour, before, out);
    out += planted;
    size -= before + planted.size();
  }
  fill(choices, flavour, size, out);
}

// Long and plain, but for one character that the formats care about. This finds the check that
// looks only at the start of its input, or skips the tail or a boundary of its blocks.
std::string needle_in_haystack(Choices& choices) {
  const Bytes needle = choices.pick<Bytes>(
      {"\n", "\n", "\xFF", "\xC3", "\r", ":", " ", "\0"sv, "A", "\u00E9", "\u3000", "\U0001F600"});
  const std::size_t most = choices.pick<std::size_t>({70, 70, 300, 300, 1100, 1100, 5000, 17'000});
  const std::size_t before = landmark_size(choices, choices.one_in(24) ? 140'000 : most);
  std::string text = plain_text(choices, before);
  if (needle.size() > choices.budget()) return text;
  choices.spend(needle.size());
  text += needle;
  return text += plain_text(choices, choices.pick<std::size_t>({0, 1, 2, 9, before}));
}

}  // namespace

std::string text_from(Choices& choices, Bytes alphabet, std::size_t size) {
  std::string text;
  fill_with_bytes(choices, alphabet, choices.spend(size), text);
  return text;
}

std::string plain_text(Choices& choices, std::size_t size) {
  return text_from(choices, kLetters, size);
}

std::string text_of_size(Choices& choices, std::size_t size) {
  using enum Flavour;
  constexpr Flavour kFlavours[] = {letters,    letters,    letters,    letters,   letters, letters,
                                   letters,    letters,    printable,  printable, digits,  repeated,
                                   characters, characters, characters, binary};
  const Flavour flavour = choices.pick(kFlavours);
  const std::size_t oddities = choices.pick({0U, 0U, 0U, 1U, 1U, 1U, 1U, 2U});
  std::string text;
  fill_and_plant(choices, flavour, choices.spend(size), oddities, text);
  return text;
}

std::string any_text(Choices& choices) {
  const std::size_t roll = choices.below(100);
  if (roll < 91) return text_of_size(choices, any_size(choices));
  if (roll >= 97) return needle_in_haystack(choices);
  const Bytes word = samples()[choices.below(samples().size())];
  return std::string(word.substr(0, choices.spend(word.size())));
}

std::string whitespace_or_near_miss(Choices& choices) {
  return to_utf8(choices.pick(kWhitespaceAndNearMisses));
}

std::span<const char32_t> whitespace_and_near_misses() { return kWhitespaceAndNearMisses; }

std::vector<std::string> odd_characters() {
  std::vector<std::string> all(std::begin(kInvalidUtf8), std::end(kInvalidUtf8));
  for (const auto table :
       {whitespace_and_near_misses(), std::span<const char32_t>(kAwkwardCharacters)}) {
    for (const char32_t character : table) {
      if (character >= 0x80) all.push_back(to_utf8(character));
    }
  }
  return all;
}

std::string oddity(Choices& choices) {
  switch (choices.below(10)) {
    case 0:
    case 1:
      return {static_cast<char>(choices.below(0x80))};
    case 2:
      return {static_cast<char>(choices.below(0x100))};
    case 3:
    case 4:
      return whitespace_or_near_miss(choices);
    case 5: {
      if (!choices.one_in(8)) return to_utf8(choices.pick(kAwkwardCharacters));
      // To whatever goes by graphemes, a mark hides the delimiter before it.
      const std::string mark = to_utf8(choices.pick(kMarks));
      return choices.one_in(2) ? choices.pick(kDelimiters) + mark : mark;
    }
    case 6:
      return to_utf8(any_code_point(choices));
    case 7:
      return std::string(choices.pick(kInvalidUtf8));
    default:
      return std::string(choices.pick(kTokens));
  }
}

void replace_one_byte(Choices& choices, std::string& bytes) {
  if (bytes.empty()) return;
  const std::size_t at = any_position(choices, bytes.size() - 1);
  bytes[at] = static_cast<char>(choices.below(choices.one_in(3) ? 0x100 : 0x80));
}

void edit_once(Choices& choices, std::string& bytes) {
  const std::size_t at = any_position(choices, bytes.size());
  switch (choices.below(5)) {
    case 0:
      bytes.insert(at, oddity(choices));
      break;
    case 1:
      bytes.erase(at - (at > 0 && at == bytes.size() ? 1 : 0), 1);
      break;
    case 2:
      bytes.replace(at, 1, oddity(choices));
      break;
    case 3:
      if (at < bytes.size()) bytes[at] = static_cast<char>(bytes[at] ^ 1 << choices.below(8));
      break;
    default:
      bytes.resize(choices.between(0, bytes.size()));
  }
}

}  // namespace wirecheck::gen
