#pragma once

#include <algorithm>
#include <charconv>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wirecheck {

// Takes the next token off the front of `text`. Empty only when none is left.
inline std::string_view get_token(std::string_view& text, char separator = ' ') {
  while (text.starts_with(separator)) text.remove_prefix(1);
  const std::string_view token = text.substr(0, text.find(separator));
  text.remove_prefix(token.size());
  return token;
}

// Takes the front off `text`, up to and with the first `end`, and gives it without that.
inline std::string_view get_until(std::string_view& text, char end) {
  const std::string_view front = text.substr(0, text.find(end));
  text.remove_prefix(std::min(front.size() + 1, text.size()));
  return front;
}

inline std::string_view get_text_line(std::string_view& text) { return get_until(text, '\n'); }

// The tokens that are not empty.
inline std::vector<std::string_view> split(std::string_view text, char separator = ' ') {
  std::vector<std::string_view> tokens;
  for (auto token = get_token(text, separator); !token.empty();) {
    tokens.push_back(token);
    token = get_token(text, separator);
  }
  return tokens;
}

// Nothing unless the whole text is one decimal number in range.
template <std::integral Number>
std::optional<Number> parse_number(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

// Of the last eight bytes, most significant first.
inline std::uint64_t from_big_endian(std::string_view bytes) {
  std::uint64_t number = 0;
  for (const unsigned char byte : bytes) number = number << 8 | byte;
  return number;
}

// The reverse, without leading zeros.
inline std::string to_big_endian(std::uint64_t number) {
  std::string bytes;
  for (; number != 0; number >>= 8) bytes.insert(bytes.begin(), static_cast<char>(number));
  return bytes;
}

}  // namespace wirecheck
