// What an operation's arguments or results consist of.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wirecheck/bytes.h"

namespace wirecheck {

struct Encoding;

// Arguments or results: raw bytes, but numbers and words as they are written.
using Values = std::vector<std::string>;

// What a field is made of. In a request, text is valid UTF-8.
enum class Type : std::uint8_t { bytes, text, u64, i64, word };

struct Field {
  std::string_view name;
  Type type = Type::bytes;
  // Set where the bytes have a structure of their own.
  const Encoding* encoding = nullptr;
  // What a word can be, the plainest first.
  std::span<const std::string_view> words;
  // Whether a number or a word can be absent, which its value says by being empty.
  bool optional = false;
  // Whether people send megabytes in it.
  bool bulk = false;
  // Whether it holds a binary format, which no API would keep in a string.
  bool never_text = false;
  // Its value where it is to play no part, if its own name will not do.
  std::optional<std::string> plain;

  // The range of a u64, or of the size of bytes or text.
  std::uint64_t least = 0, most = UINT64_MAX;

  // Whether it is written as it is, and not in hex.
  bool is_token() const { return type != Type::bytes && type != Type::text; }
};

// Fields that come any number of times, as rows.
struct Group {
  std::string_view name;
  std::vector<Field> fields;
  // Whether the order of the rows means nothing.
  bool unordered = false;
  // Set if a row is known by its first field, as this spells it. No request repeats such a key.
  std::string (*key)(Bytes) = nullptr;

  enum class Keys : bool { as_they_are, folded };
  // The rows of `values`, sorted if they are unordered.
  std::vector<Values> rows(std::span<const std::string> values, Keys keys) const;
};

struct Shape {
  std::vector<Field> fields;
  // It follows the fields, unless it has none itself.
  Group group;

  std::size_t row_size() const { return group.fields.size(); }
  std::size_t rows_in(std::size_t count) const {
    return row_size() == 0 ? 0 : (count - fields.size()) / row_size();
  }
  bool admits(std::size_t count) const {
    return count == fields.size() ||
           (count > fields.size() && row_size() > 0 && (count - fields.size()) % row_size() == 0);
  }
  const Field& field_at(std::size_t index) const {
    return index < fields.size() ? fields[index]
                                 : group.fields[(index - fields.size()) % row_size()];
  }

  // An unremarkable value, unlike that of any other place.
  std::string plain_at(std::size_t index) const;
  // Appends such values until the last row is whole, and there are at least `rows`.
  void pad(Values& values, std::size_t rows = 0) const;
  // Those of the fields, and of one row.
  Values plain_values() const;

  // The same for values that differ only in an order that means nothing.
  Values normalised(const Values& values, Group::Keys keys = Group::Keys::as_they_are) const;
  // Why these are not allowed in a request, if they are not.
  std::optional<std::string> find_flaw(const Values& values) const;
};

}  // namespace wirecheck
