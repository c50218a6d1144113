#include <algorithm>
#include <set>

#include "formats/pipe_line/pipe_line.h"
#include "support/split.h"
#include "wirecheck/text.h"

namespace wirecheck::pipe_line {
namespace {

using carriage::Delivery;
using carriage::rows_of;

struct Reading {
  explicit Reading(Bytes input) {
    Numbering numbering;
    while (!input.empty()) {
      const Bytes text = get_text_line(input);
      const Result<Line> line = decode(text);
      if (!line) {
        if (bad_rule.empty())
          std::tie(before_bad, bad_rule) =
              std::pair(lines.size(), rule_of_bad_line(text, line.error()));
        continue;
      }
      lines.push_back(*line);
      fields.emplace_back(line->key.value_or(""));
      fields.push_back(std::to_string(numbering.next(*line)));
      fields.push_back(std::to_string(line->shard.value_or(0)));
      fields.push_back(line->time ? std::to_string(line->time->seconds) : "");
      fields.push_back(line->time ? std::to_string(line->time->nanoseconds) : "");
      fields.emplace_back(line->payload);
    }
  }

  std::vector<Line> lines;
  Values fields;
  // Of the first line that is passed over.
  std::size_t before_bad = SIZE_MAX;
  RuleId bad_rule;
};

bool is_allowed_alternative(carriage::Row expected, std::size_t column, Bytes actual,
                            Verdict& verdict) {
  if (column == kPayload) {
    const bool has_metadata = !expected[kKey].empty() || !expected[kSeconds].empty();
    if (!has_metadata || !actual.empty() || !trim(expected[kPayload]).empty()) return false;
    carriage::tolerate("blank-as-empty", verdict);
    return true;
  }
  // The time of arrival.
  if (expected[column].empty()) return parse_number<std::int64_t>(actual).has_value();
  const std::uint64_t exact = carriage::number_in(expected[column]);
  for (const std::uint64_t unit : {100, 1000, 1'000'000}) {
    if (column != kNanoseconds || std::to_string(exact / unit * unit) != actual) continue;
    carriage::tolerate("coarse-time", verdict);
    return true;
  }
  return false;
}

Delivery delivery_of(const Values& due, const Values& given) {
  return {rows_of(due, kColumns), rows_of(given, kColumns), is_allowed_alternative};
}

// The rule that decides whether and how a line arrives.
RuleId rule_of_line(const Line& line) {
  if (!line.key) return line.time ? RuleId("line.broadcast") : RuleId("line.metadata");
  return line.payload.size() > 1000 || line.payload.contains('\r') ? RuleId("line.split")
                                                                   : RuleId("line.fields");
}

RuleId rule_of_field(const Line& line, std::size_t column) {
  if (column == kSeconds || column == kNanoseconds) return "line.time";
  if (column == kSequence && !line.sequence) return "line.sequence";
  if (column != kPayload || !(line.key || line.time) || line.payload.ends_with('\r'))
    return rule_of_line(line);
  return "line.payload";
}

}  // namespace

Reply answer_read(const Values& arguments) { return {Status::ok, Reading(arguments[0]).fields}; }

RuleId subject_of_read(const Values& arguments) {
  const Reading reading(arguments[0]);
  if (!reading.bad_rule.empty()) return "line.skip";
  return reading.lines.empty() ? RuleId("line.split") : rule_of_line(reading.lines[0]);
}

Verdict compare_read(const Values& arguments, const Reply& /*expected*/, const Reply& actual) {
  const Reading reading(arguments[0]);
  const bool has_bad = !reading.bad_rule.empty();
  if (actual.status != Status::ok) {
    return has_bad ? Verdict{.tolerances = {"stops-at-bad-line"}}
                   : Verdict{subject_of_read(arguments)};
  }
  Delivery delivery = delivery_of(reading.fields, actual.fields);
  const std::vector<std::size_t>& missing = delivery.missing;
  if (has_bad && delivery.extra.size() > missing.size()) return {reading.bad_rule, Harm::deviation};
  if (const auto wrong = delivery.mismatch; wrong && missing.empty())
    return {rule_of_field(reading.lines[wrong->row], wrong->column)};
  if (missing.empty()) return delivery.is_exact() ? delivery.verdict : Verdict{"line.split"};
  if (delivery.mismatch || !delivery.extra.empty() || missing[0] != reading.before_bad ||
      missing[0] + missing.size() != reading.lines.size()) {
    return {rule_of_line(reading.lines[missing[0]])};
  }
  carriage::tolerate("stops-at-bad-line", delivery.verdict);
  return delivery.verdict;
}

Values nearest_read(const Values& arguments, const Values& actual) {
  return delivery_of(Reading(arguments[0]).fields, actual).nearest;
}

// A time that no line has may be that of arrival.
Values meaning_of_read(const Values& arguments, const Values& results) {
  const Reading reading(arguments[0]);
  std::set<Bytes> times;
  for (const carriage::Row row : rows_of(reading.fields, kColumns)) times.insert(row[kSeconds]);
  Values meaning = results;
  for (std::size_t row = 0; row < meaning.size(); row += kColumns) {
    if (!times.contains(meaning[row + kSeconds]))
      meaning[row + kSeconds] = meaning[row + kNanoseconds] = "";
  }
  return meaning;
}

}  // namespace wirecheck::pipe_line
