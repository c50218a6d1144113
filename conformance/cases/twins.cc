#include "cases/twins.h"

#include <algorithm>

#include "cases/fixed.h"
#include "core/content.h"
#include "generator/numbers.h"

namespace wirecheck {
namespace {

void change_token(const Field& field, Choices& choices, std::string& value) {
  value = field.type == Type::word ? std::string(choices.pick(field.words))
                                   : std::to_string(choices.below(1000));
}

void change_byte(Choices& choices, std::string& value) {
  if (value.empty()) return;
  char& byte = value[(value.size() - 1) * choices.below(3) / 2];
  const char other = choices.pick({'\n', '\xFF', ':', ' ', '0', '\0'});
  byte = other == '\0' ? static_cast<char>(byte ^ choices.pick({0x01, 0x20})) : other;
}

void edit(const Shape& shape, Values& values, Choices& choices) {
  if (values.empty()) return;
  const std::size_t index = choices.below(values.size());
  std::string& value = values[index];
  const std::size_t kind = choices.below(4);
  if (shape.field_at(index).is_token()) return change_token(shape.field_at(index), choices, value);
  if (kind == 0) return value.resize(gen::any_position(choices, value.size()));
  if (kind > 1 || index + 1 == values.size() || shape.field_at(index + 1).is_token())
    return change_byte(choices, value);
  const std::string both = value + values[index + 1];
  const std::size_t border = gen::any_position(choices, both.size());
  value = both.substr(0, border);
  values[index + 1] = both.substr(border);
}

}  // namespace

Request twin_of(const Request& request, Choices& choices) {
  Request twin = request;
  const std::size_t kind = choices.below(6);
  if (kind == 0) return twin;
  if (kind == 1 && request.operation->encoding() != nullptr) {
    Content content(request);
    edit(content.shape, content.values, choices);
    twin = content.assemble(content.values);
  } else {
    edit(request.operation->arguments, twin.arguments, choices);
  }
  return find_flaw(twin) ? request : twin;
}

Request transplant(const Request& donor, const Operation& operation) {
  const Shape& from = donor.operation->arguments;
  const Shape& to = operation.arguments;
  const auto is_main = [](const Field& field) { return field.bulk || field.encoding != nullptr; };
  Request request{&operation};
  request.arguments.reserve(to.fields.size());
  for (const Field& field : to.fields) {
    auto source = std::ranges::find_if(from.fields, [&](const Field& one) {
      return one.name == field.name && one.type == field.type;
    });
    if (source == from.fields.end() && is_main(field))
      source = std::ranges::find_if(from.fields, is_main);
    request.arguments.push_back(source == from.fields.end()
                                    ? to.plain_at(request.arguments.size())
                                    : donor.arguments[source - from.fields.begin()]);
  }
  return request;
}

Request cycle_case(const Operation& operation, std::uint64_t seed, std::uint64_t number) {
  const std::size_t period = number < kShortCycle ? 1 << 8 : 1 << 16;
  const std::size_t step = number < kShortCycle ? number : number - kShortCycle;
  const std::size_t key = period + (step < period ? step : step - period + (step - period) / 32);
  thread_local std::optional<Content> content;
  if (!content || content->operation != &operation) content.emplace(specimens_of(operation)[0]);
  for (std::size_t i = 0; i < content->values.size(); ++i) {
    const Field& field = content->field_at(i);
    if (field.is_token() || field.plain) continue;
    content->values[i] = telling_text(10 + (key % 5), mix(seed + key) + (i << 8));
  }
  return content->assemble(content->values);
}

}  // namespace wirecheck
