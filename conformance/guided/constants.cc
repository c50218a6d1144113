#include "guided/constants.h"

#include <algorithm>
#include <cstdlib>
#include <set>
#include <utility>

#include "support/hex.h"
#include "support/split.h"

namespace wirecheck::guided {
namespace {

constexpr std::size_t kShortest = 2, kLongest = 64;
constexpr Bytes kWordBytes = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

// Takes a quoted literal off the front. One that is not closed ends with its line.
std::string get_quoted(Bytes& source) {
  const char quote = source.front();
  std::string bytes;
  std::size_t at = 1;
  for (; at < source.size() && source[at] != quote && source[at] != '\n'; ++at) {
    if (source[at] != '\\' || quote == '`' || at + 1 == source.size()) {
      bytes += source[at];
    } else if (const auto byte = from_hex(source.substr(++at + 1, 2)); source[at] == 'x' && byte) {
      bytes += *byte;
      at += 2;
    } else {
      const std::size_t control = Bytes("0nrt").find(source[at]);
      bytes += control == Bytes::npos ? source[at] : "\0\n\r\t"[control];
    }
  }
  source.remove_prefix(std::min(at + 1, source.size()));
  return bytes;
}

// Takes a word or any other byte off the front, and gives the number that it starts with, if any.
std::optional<std::uint64_t> get_number(Bytes& source) {
  std::string word(
      source.substr(0, std::max<std::size_t>(1, source.find_first_not_of(kWordBytes))));
  source.remove_prefix(word.size());
  if (word[0] < '0' || word[0] > '9') return std::nullopt;
  std::erase(word, '_');
  return std::strtoull(word.c_str(), nullptr, 0);
}

// Gives what stands behind a brace in the quoted ones, where a template has code.
std::string add_literals(Bytes source, std::set<std::string>& found) {
  std::string byte_list, interpolated;
  while (!source.empty()) {
    if (Bytes(", \t\r\n").contains(source.front())) {
      source.remove_prefix(1);
      continue;
    }
    std::string bytes;
    if (Bytes("\"'`").contains(source.front())) {
      bytes = get_quoted(source);
      if (const std::size_t brace = bytes.find('{'); brace != Bytes::npos)
        interpolated.append(bytes, brace) += ";\n";
    } else if (const std::optional<std::uint64_t> number = get_number(source)) {
      bytes = *number == 0 ? std::string(1, '\0') : to_big_endian(*number);
      if (bytes.size() > 1) found.insert({std::to_string(*number), bytes});
      std::ranges::reverse(bytes);
    }
    if (bytes.size() == 1) {
      byte_list += bytes;
      continue;
    }
    found.insert(bytes);
    found.insert(std::exchange(byte_list, {}));
  }
  return interpolated;
}

}  // namespace

Values constants_in(Bytes source) {
  std::set<std::string> found;
  add_literals(add_literals(source, found), found);
  // Sentences are messages for people.
  std::erase_if(found, [](Bytes word) {
    return word.size() < kShortest || word.size() > kLongest || split(word).size() > 3;
  });
  return {found.begin(), found.end()};
}

}  // namespace wirecheck::guided
