#include "reports/comparison.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/characters.h"
#include "support/escape.h"

namespace wirecheck {
namespace {

// The size of the longest value that is printed whole.
constexpr std::size_t kMaxWholeSize = 44;

Parts with_detail(Parts parts, Detail detail) {
  if (detail == Detail::without) {
    std::erase_if(parts, [](const Part& part) { return part.role == Part::Role::detail; });
  }
  return parts;
}

std::optional<Difference> first_difference(const Parts& expected, const Parts& actual) {
  std::optional<Difference> outer;
  const std::size_t common = std::min(expected.size(), actual.size());
  for (std::size_t i = 0; i < common && expected[i].label == actual[i].label; ++i) {
    const Bytes right = expected[i].bytes;
    const Bytes wrong = actual[i].bytes;
    if (right == wrong) continue;
    const Difference found{i, contrast(right, wrong).before.size()};
    // A difference in encoded bytes says less than the one behind it.
    if (expected[i].role != Part::Role::field) return found;
    if (!outer) outer = found;
  }
  if (!outer && expected.size() != actual.size()) outer = Difference{common, 0};
  return outer;
}

// Appends the bytes, or a window on them around `focus`, and marks that.
void put_value(const Part& part, std::optional<std::size_t> focus, Line& line) {
  constexpr std::size_t kAround = 14;
  const Bytes bytes = part.bytes;
  const char* const quote_mark = part.is_token ? "" : "\"";
  const auto put_span = [&](std::size_t begin, std::size_t end) {
    begin = character_start(bytes, begin);
    const Bytes span = bytes.substr(begin, character_start(bytes, end) - begin);
    line.text += quote_mark;
    if (focus) line.mark = line.text.size() + escape(span.substr(0, *focus - begin)).size();
    line.text += escape(span) + quote_mark;
  };
  if (bytes.size() <= kMaxWholeSize) return put_span(0, bytes.size());
  if (focus) {
    const std::size_t begin = *focus - std::min(*focus, kAround);
    if (begin > 0)
      line.text += fmt::format("({} bytes)...", with_commas(character_start(bytes, begin)));
    put_span(begin, std::min(bytes.size(), *focus + kAround));
    if (*focus + kAround < bytes.size()) line.text += "...";
  } else {
    put_span(0, kAround + 4);
    line.text += "...";
    put_span(bytes.size() - kAround, bytes.size());
  }
  line.text += fmt::format(" ({} in all)", counted(bytes.size(), "byte"));
}

}  // namespace

Parts lay_out_request(const Request& request, Detail detail) {
  return with_detail(lay_out(request.operation->arguments, request.arguments), detail);
}

Parts lay_out_reply(const Operation& operation, const Reply& reply, Detail detail) {
  if (reply.status != Status::ok) return {};
  if (reply.fields.empty() && operation.results.row_size() > 0)
    return {{operation.results.group.name, "[]", Part::Role::field, /*is_token=*/true}};
  return with_detail(lay_out(operation.results, operation.results.normalised(reply.fields)),
                     detail);
}

Comparison compare(const Example& example, Detail detail) {
  Comparison comparison{.input = lay_out_request(example.request, detail),
                        .expected = lay_out_reply(*example.answered_by, example.expected, detail),
                        .actual = lay_out_reply(*example.answered_by, example.actual, detail)};
  if (example.written) {
    comparison.written = lay_out_reply(*example.request.operation, *example.written, detail);
  }
  if (example.expected.status == Status::ok && example.actual.status == Status::ok) {
    comparison.difference = first_difference(comparison.expected, comparison.actual);
  }
  return comparison;
}

Line one_line(const Parts& parts, std::optional<Difference> difference) {
  constexpr std::size_t kFirstParts = 10;
  const std::size_t focus = difference ? difference->part : parts.size() - 1;
  Line line;
  std::size_t left_out = 0;
  const auto put_gap = [&] {
    if (left_out > 0) line.text += fmt::format(" ({} more)", left_out);
    left_out = 0;
  };
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (i >= kFirstParts && (i + 1 < focus || i > focus + 1)) {
      ++left_out;
      continue;
    }
    put_gap();
    const bool opens =
        i > 0 && parts[i].role != Part::Role::field && parts[i - 1].role == Part::Role::field;
    line.text += fmt::format("{}{}=", i == 0 ? "" : opens ? " -> " : " ", parts[i].label);
    const bool differs = difference && i == focus;
    put_value(parts[i], differs ? std::optional(difference->offset) : std::nullopt, line);
  }
  put_gap();
  if (difference && !line.mark) line.mark = line.text.size() + 1;
  return line;
}

std::string describe_passing_request(const Request& failing, const Request& passing) {
  constexpr std::size_t kMaxQuotedSize = 24;
  const Shape& shape = passing.operation->arguments;
  const Values &before = failing.arguments, &after = passing.arguments;
  std::string whole = fmt::format("{} {}", passing.operation->name,
                                  one_line(lay_out_request(passing, Detail::without)).text);
  // one_line abbreviates a longer request, and could leave out what differs.
  if (passing.size() <= kMaxWholeSize) return whole;

  const auto [old_value, new_value] = std::ranges::mismatch(before, after);
  if (new_value == after.end()) {
    return fmt::format("the same, with only the first {} of its {} {}",
                       with_commas(shape.rows_in(after.size())),
                       with_commas(shape.rows_in(before.size())), shape.group.name);
  }
  if (before.size() != after.size() || !std::equal(old_value + 1, before.end(), new_value + 1))
    return whole;
  const std::size_t index = new_value - after.begin();
  std::string name(shape.field_at(index).name);
  if (index >= shape.fields.size()) {
    name = fmt::format("{}[{}].{}", shape.group.name,
                       (index - shape.fields.size()) / shape.row_size(), name);
  }
  if (shape.field_at(index).is_token())
    return fmt::format("the same, with {} = {}", name, new_value->empty() ? "-" : *new_value);

  const std::size_t offset = std::ranges::mismatch(*old_value, *new_value).in1 - old_value->begin();
  Bytes removed = Bytes(*old_value).substr(offset), inserted = Bytes(*new_value).substr(offset);
  while (!removed.empty() && !inserted.empty() && removed.back() == inserted.back()) {
    removed.remove_suffix(1);
    inserted.remove_suffix(1);
  }
  // A length at the start of an encoding makes the whole of it differ, where its parts hardly do.
  if (std::min(removed.size(), inserted.size()) > kMaxQuotedSize) return whole;
  std::string edit = inserted.empty() ? "without " : "with " + quote(inserted, kMaxQuotedSize);
  if (!removed.empty())
    edit += (inserted.empty() ? "" : " instead of ") + quote(removed, kMaxQuotedSize);
  return fmt::format("the same, {} at byte {} of {}", edit, with_commas(offset), name);
}

Line one_line(const Reply& reply, const Parts& parts, std::optional<Difference> difference) {
  if (reply.status == Status::ok) return parts.empty() ? Line{"ok"} : one_line(parts, difference);
  std::string text(name_of(reply.status));
  if (!reply.text.empty()) text += ": " + printable(Bytes(reply.text).substr(0, 200));
  return {text};
}

}  // namespace wirecheck
