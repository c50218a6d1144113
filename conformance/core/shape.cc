#include "core/shape.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/encoding.h"
#include "support/escape.h"
#include "support/split.h"
#include "wirecheck/text.h"

namespace wirecheck {
namespace {

template <class Number>
bool is_canonical(std::string_view text) {
  const std::optional<Number> number = parse_number<Number>(text);
  return number && std::to_string(*number) == text;
}

// What the value should have been, or nothing if it is that.
std::string unmet_type(const Field& field, std::string_view value) {
  if (field.optional && value.empty()) return "";
  if (field.least > 0 || field.most < UINT64_MAX) {
    const auto measure = field.is_token() ? parse_number<std::uint64_t>(value) : value.size();
    if (measure < field.least || measure > field.most)
      return fmt::format("{} to {}{}", field.least, field.most, field.is_token() ? "" : " bytes");
  }
  switch (field.type) {
    case Type::bytes:
      break;
    case Type::text:
      return is_utf8(value) ? "" : "UTF-8";
    case Type::u64:
      return is_canonical<std::uint64_t>(value) ? "" : "an unsigned 64-bit decimal number";
    case Type::i64:
      return is_canonical<std::int64_t>(value) ? "" : "a signed 64-bit decimal number";
    case Type::word:
      return std::ranges::contains(field.words, value)
                 ? ""
                 : fmt::to_string(fmt::join(field.words, " or "));
  }
  return "";
}

}  // namespace

std::vector<Values> Group::rows(std::span<const std::string> values, Keys keys) const {
  std::vector<Values> all;
  for (; !values.empty(); values = values.subspan(fields.size())) {
    Values& row = all.emplace_back(values.begin(), values.begin() + fields.size());
    if (keys == Keys::folded && key != nullptr) row[0] = key(row[0]);
  }
  if (unordered) std::ranges::sort(all);
  return all;
}

std::string Shape::plain_at(std::size_t index) const {
  const Field& field = field_at(index);
  if (field.plain) return *field.plain;
  if (field.type == Type::word) return std::string(field.words[0]);
  if (field.is_token()) return field.type == Type::u64 ? "1" : "2";
  std::string text(field.name);
  if (index < fields.size()) return text;
  // Letters for the row, at both ends, so that no value is the start of another.
  std::size_t row = (index - fields.size()) / row_size();
  for (text += static_cast<char>('a' + (row % 25)); (row /= 25) > 0;)
    text.insert(0, 1, static_cast<char>('a' + (row % 25)));
  return text;
}

void Shape::pad(Values& values, std::size_t rows) const {
  while (values.size() < fields.size() + (rows * row_size()) || !admits(values.size()))
    values.push_back(plain_at(values.size()));
}

Values Shape::plain_values() const {
  Values values;
  pad(values, 1);
  return values;
}

Values Shape::normalised(const Values& values, Group::Keys keys) const {
  Values flat(values.begin(), values.begin() + fields.size());
  for (Values& row : group.rows(std::span(values).subspan(fields.size()), keys)) {
    std::ranges::move(row, std::back_inserter(flat));
  }
  return flat;
}

std::optional<std::string> Shape::find_flaw(const Values& values) const {
  if (!admits(values.size())) return "the number of arguments is wrong";
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (const std::string type = unmet_type(field_at(i), values[i]); !type.empty()) {
      return fmt::format("{} must be {}, not {}", field_at(i).name, type, quote(values[i]));
    }
  }
  if (group.key == nullptr || values.size() <= fields.size() + row_size()) return std::nullopt;
  std::vector<std::pair<std::string, std::size_t>> keys;
  for (std::size_t i = fields.size(); i < values.size(); i += row_size()) {
    keys.emplace_back(group.key(values[i]), i);
  }
  std::ranges::sort(keys);
  const auto twice = std::ranges::adjacent_find(keys, {}, &decltype(keys)::value_type::first);
  if (twice == keys.end()) return std::nullopt;
  return fmt::format("the {} {} is given twice", group.fields[0].name,
                     quote(values[twice[1].second]));
}

Parts lay_out(const Shape& shape, const Values& values) {
  Parts parts;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Field& field = shape.field_at(i);
    parts.push_back({field.name, values[i], Part::Role::field, field.is_token()});
    if (field.encoding != nullptr) field.encoding->lay_out(values[i], parts);
  }
  return parts;
}

}  // namespace wirecheck
