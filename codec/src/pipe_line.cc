#include "wirecheck/pipe_line.h"

#include <algorithm>
#include <charconv>

#include "wirecheck/stream_key.h"
#include "wirecheck/text.h"

namespace wirecheck::pipe_line {
namespace {

bool is_line_key(Bytes key) { return !key.empty() && is_stream_key(key); }

std::optional<std::uint64_t> parse_number(Bytes text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  std::uint64_t number = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc() || stop != end) return std::nullopt;
  return number;
}

// Puts `field` in the first place of `line` that is still open.
std::optional<Cause> add_field(Bytes field, Line& line) {
  if (!line.key) {
    if (!line.time) {
      line.time = parse_timestamp(field);
      if (line.time) return std::nullopt;
    }
    if (!is_line_key(field)) return Cause::line_key;
    line.key = field;
    return std::nullopt;
  }
  if (line.shard) return Cause::line_extra_field;
  std::optional<std::uint64_t>& number = line.sequence ? line.shard : line.sequence;
  number = parse_number(field);
  if (!number) return Cause::line_number;
  return std::nullopt;
}

std::optional<Error> why_unwritable(const Line& line) {
  if (line.time && !line.time->in_range()) return Error{Cause::unwritable_time, 0};
  if (!line.key || !is_line_key(*line.key)) return Error{Cause::unwritable_key, 0};
  if (line.shard && !line.sequence) return Error{Cause::unwritable_shard, 0};
  const Bytes payload = line.payload;
  if (payload.empty()) return Error{Cause::unwritable_empty, 0};
  if (whitespace_size(payload, End::front) != 0) return Error{Cause::unwritable_payload, 0};
  const std::size_t fit = std::min(payload.find('\n'), utf8_prefix_size(payload));
  if (fit < payload.size()) return Error{Cause::unwritable_payload, fit};
  return std::nullopt;
}

}  // namespace

Result<Line> decode(Bytes text) {
  if (!is_utf8(text)) return Error{Cause::line_not_utf8, utf8_prefix_size(text)};
  Line line{.payload = text};
  const std::size_t close = text.starts_with('[') ? text.find(']') : Bytes::npos;
  if (close == Bytes::npos || close == 1) return line;

  const Bytes head = text.substr(0, close);
  for (std::size_t start = 1; start <= close;) {
    const std::size_t end = std::min(head.find('|', start), close);
    if (const auto cause = add_field(trim(head.substr(start, end - start)), line)) {
      return Error{*cause, start};
    }
    start = end + 1;
  }
  const Bytes rest = text.substr(close + 1);
  const Bytes trimmed = trim_front(rest);
  line.payload = trimmed.empty() ? rest : trimmed;
  return line;
}

Result<std::string> encode(const Line& line) {
  if (const std::optional<Error> error = why_unwritable(line)) return *error;
  std::string text = "[";
  if (line.time) text += format_timestamp(*line.time) + " | ";
  text += *line.key;
  for (const auto& number : {line.sequence, line.shard}) {
    if (number) text += " | " + std::to_string(*number);
  }
  text.append("] ").append(line.payload).push_back('\n');
  return text;
}

std::uint64_t Numbering::next(const Line& line) {
  std::uint64_t& counter =
      counters_[{std::string(line.key.value_or(kBroadcastKey)), line.shard.value_or(0)}];
  if (!line.sequence) return counter++;
  counter = *line.sequence;
  return counter;
}

}  // namespace wirecheck::pipe_line
