// Takes pipe lines apart: into their fields where those give the lines back, or else line by line.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "formats/pipe_line/pipe_line.h"
#include "support/lists.h"
#include "support/split.h"
#include "wirecheck/text.h"

namespace wirecheck::pipe_line {
namespace {

using carriage::Row;

constexpr std::string_view kEndings[] = {"LF", "nothing"};
const Field kEnding{.name = "ending", .type = Type::word, .words = kEndings};

Group line_group() {
  return {"lines",
          {{.name = "key", .most = 260},
           carriage::optional_number("sequence"),
           carriage::optional_number("shard"),
           {.name = "time", .plain = "2023-11-14T22:13:20", .most = 0},
           carriage::kPayload}};
}

// An empty field is left out.
std::string join_line(Row row) {
  if (row.size() == 1) return row[0];
  std::vector<Bytes> fields = {row[3], row[0], row[1], row[2]};
  std::erase(fields, "");
  return fields.empty() ? row[4] : fmt::format("[{}] {}", fmt::join(fields, " | "), row[4]);
}

std::string join_lines(Row values, std::size_t row_size) {
  std::string text;
  for (const Row row : carriage::rows_of(values.subspan(1), row_size))
    text += join_line(row) + '\n';
  if (!text.empty() && values[0] != kEndings[0]) text.pop_back();
  return text;
}

void add_fields(Bytes line, Values& values) {
  const std::size_t close = line.starts_with('[') ? line.find("] ") : Bytes::npos;
  std::vector<Bytes> fields;
  if (close != Bytes::npos) fields = split(line.substr(1, close - 1), '|');
  if (fields.empty() || !fields[0].contains(':')) fields.insert(fields.begin(), "");
  fields.resize(4);
  for (const std::size_t i : {1, 2, 3, 0}) values.emplace_back(trim(fields[i]));
  values.emplace_back(close == Bytes::npos ? line : line.substr(close + 2));
}

// Without the lines that are passed over.
std::string respaced(Bytes bytes) {
  std::string text;
  while (!bytes.empty()) {
    const Bytes whole = get_text_line(bytes);
    const Result<Line> line = decode(whole);
    if (!line) continue;
    if (line->key || line->time) {
      std::vector<Bytes> fields = split(whole.substr(1, whole.find(']') - 1), '|');
      std::ranges::transform(fields, fields.begin(), trim);
      text += fmt::format("[{}] ", fmt::join(fields, " | "));
    }
    text.append(line->payload) += '\n';
  }
  return text;
}

Pieces take_lines_apart(Bytes bytes) {
  const std::string ending(kEndings[bytes.empty() || bytes.ends_with('\n') ? 0 : 1]);
  Pieces pieces{{{kEnding}, line_group()}, {ending}, [](Row all) { return join_lines(all, 5); }};
  Values whole = {ending};
  bool any_metadata = false, all_fit = true;
  for (Bytes rest = bytes; !rest.empty();) {
    const Bytes text = get_text_line(rest);
    add_fields(text, pieces.values);
    whole.emplace_back(text);
    const Result<Line> line = decode(text);
    if (!line && pieces.flaw.empty()) {
      pieces.flaw = rule_of_bad_line(text, line.error()) == "line.time"
                        ? "a timestamp is malformed"
                        : line.error().description();
    }
    const bool has_metadata = text.starts_with('[') && (!line || line->key || line->time);
    any_metadata |= has_metadata;
    all_fit &= has_metadata == (pieces.values.back() != text);
  }
  pieces.opaque = true;
  if (any_metadata && all_fit && pieces.join(pieces.values) == bytes) return pieces;
  Pieces texts{{{kEnding},
                {"lines", {{.name = "text", .plain = any_metadata ? "[key] payload" : "payload"}}}},
               std::move(whole),
               [](Row all) { return join_lines(all, 1); },
               pieces.flaw};
  if (!any_metadata) return texts;
  if (texts.flaw.empty()) texts.flaw = "metadata is not spaced as a writer has it";
  texts.regular = respaced(bytes);
  return texts;
}

// A long line is worth pointing out, since readers have limits on it.
void lay_out_lines(Bytes bytes, Parts& parts) {
  Bytes longest;
  while (!bytes.empty())
    longest = std::ranges::max(longest, get_text_line(bytes), {}, &Bytes::size);
  if (longest.size() > 256)
    parts.push_back({"longest line", std::string(longest), Part::Role::decoded});
}

std::vector<std::string_view> features_of_lines(Bytes bytes) {
  std::vector<std::string_view> features;
  const auto note = [&](bool holds, std::string_view feature) {
    if (holds) add_once(features, feature);
  };
  std::set<Bytes> keys, numbered;
  while (!bytes.empty()) {
    const Bytes text = get_text_line(bytes);
    const Result<Line> line = decode(text);
    if (!line) continue;
    const Bytes key = line->key.value_or(kBroadcastKey);
    const bool has_metadata = line->key || line->time;
    const Bytes metadata = has_metadata ? text.substr(0, text.find(']') + 1) : "";
    note(!has_metadata, "a line has no metadata");
    note(!has_metadata && text.starts_with('['), "a line starts with [ but has no metadata");
    note(!line->key, "a line has no key");
    note(has_metadata && !line->time, "metadata has no timestamp");
    note(line->time && !line->key, "metadata has only a timestamp");
    note(line->time.has_value(), "a line has a timestamp");
    note(line->time && line->time->nanoseconds > 0, "a timestamp has a fraction");
    note(line->time && line->time->seconds < 0, "a time is before 1970");
    note(line->key && !line->sequence, "a line has a key but no sequence");
    note(line->shard.has_value(), "a line has a shard");
    note(has_metadata && !text.substr(metadata.size()).starts_with(' '), "no space follows the ]");
    note(has_metadata && trim(line->payload).empty(), "only whitespace follows the ]");
    note(!line->sequence && numbered.contains(key),
         "a line without a sequence follows one of its key with one");
    note(!keys.insert(key).second, "two lines have one key");
    note(keys.size() > 1, "two lines have different keys");
    if (line->sequence) numbered.insert(key);
  }
  return features;
}

}  // namespace

const Encoding kLinesEncoding{lay_out_lines, take_lines_apart, features_of_lines};

RuleId rule_of_bad_line(Bytes text, const Error& error) {
  const Bytes first = text.substr(0, text.find_first_of("|]"));
  const bool is_time = error.cause == Cause::line_key && error.offset == 1 && first.contains(':') &&
                       first.contains('-');
  return is_time ? RuleId("line.time") : rule_of(error);
}

}  // namespace wirecheck::pipe_line
