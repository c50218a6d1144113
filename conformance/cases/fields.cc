#include "cases/fields.h"

#include <algorithm>

#include "support/split.h"

namespace wirecheck {
namespace {

std::string field_for(const Field& field, const std::string& value) {
  const Type type = field.type;
  if (!field.is_token()) return value;
  if (type == Type::word)
    return std::string(std::ranges::find(field.words, value) - field.words.begin(), 'w');
  return to_big_endian(type == Type::u64 ? *parse_number<std::uint64_t>(value)
                                         : *parse_number<std::int64_t>(value));
}

}  // namespace

Bytes Fields::get_bytes() { return get_until(rest_, separator_); }

std::uint64_t Fields::get_number() { return from_big_endian(get_bytes()); }

std::string value_from(const Field& field, Bytes bytes) {
  if (field.type == Type::u64)
    return std::to_string(std::clamp(from_big_endian(bytes), field.least, field.most));
  if (field.type == Type::i64)
    return std::to_string(static_cast<std::int64_t>(from_big_endian(bytes)));
  if (field.type != Type::word) return std::string(bytes);
  return std::string(field.words[std::min(bytes.size(), field.words.size() - 1)]);
}

const Operation* get_operation(Bytes& input) {
  const std::size_t space = input.find(' ');
  const Operation* const operation =
      space == Bytes::npos ? nullptr : find_operation(input.substr(0, space));
  if (operation != nullptr) input.remove_prefix(space + 1);
  return operation;
}

Request request_from(const Operation& operation, Bytes input) {
  const Shape& shape = operation.arguments;
  Fields fields(input);
  Values values;
  values.reserve(16);
  while (!shape.admits(values.size()) || (shape.row_size() > 0 && !fields.empty())) {
    const Field& field = shape.field_at(values.size());
    const bool absent = field.optional && fields.get_bytes().empty();
    values.push_back(absent ? "" : value_from(field, fields.get_bytes()));
  }
  return {&operation, std::move(values)};
}

std::optional<std::string> input_for(const Request& request) {
  Values fields;
  for (std::size_t i = 0; const std::string& value : request.arguments) {
    const Field& field = request.operation->arguments.field_at(i++);
    if (field.optional) fields.emplace_back(value.empty() ? "" : "+");
    if (!field.optional || !value.empty()) fields.push_back(field_for(field, value));
  }
  for (int byte = 0; byte < 256; ++byte) {
    const auto separator = static_cast<char>('~' + byte);
    const auto holds_it = [&](Bytes field) { return field.contains(separator); };
    if (std::ranges::any_of(fields, holds_it)) continue;
    std::string input(1, separator);
    for (const std::string& field : fields) input += field + separator;
    return input;
  }
  return std::nullopt;
}

}  // namespace wirecheck
