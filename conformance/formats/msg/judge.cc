#include <algorithm>

#include "formats/msg/msg.h"

#include "support/characters.h"

namespace wirecheck::msg {
namespace {

constexpr std::pair<Spellings, ToleranceId> kSpellingTolerances[] = {
    {kLeadingZeros, ToleranceId("leading-zeros")},
    {kPlusSign, ToleranceId("plus-sign")},
    {kNegativeZero, ToleranceId("negative-zero")}};

RuleId by_unit(Unit unit, RuleId frame, RuleId message, RuleId entry) {
  return unit == Unit::frame ? frame : unit == Unit::message ? message : entry;
}
RuleId layout_rule(Unit unit) {
  return by_unit(unit, "msg.frame.layout", "msg.encode.fields", "relay.encode.layout");
}
RuleId reading_rule(Unit unit) {
  return by_unit(unit, "msg.unframe.split", "msg.decode.fields", "relay.decode.fields");
}

bool has_byte_outside_ascii(const Values& values) { return !std::ranges::all_of(values, is_ascii); }

// Why right values might have been refused or mangled, when the reply shows no more than that.
RuleId likeliest_rule(Unit unit, const Values& values, RuleId otherwise) {
  if (has_byte_outside_ascii(values)) return "msg.frame.bytes";
  if (unit == Unit::frame) return otherwise;
  // Ten digits no longer fit every 32-bit integer.
  const auto numbers = std::span(values).last(7).first(2);
  const bool hard = std::ranges::any_of(numbers, [](const std::string& number) {
    return number.size() >= 10 || number.starts_with('-');
  });
  return hard ? RuleId("msg.number.value") : otherwise;
}

// REQUIRES: the two differ, and have one size.
RuleId blame_values(Unit unit, const Values& right, const Values& actual, RuleId otherwise) {
  const auto wrong = std::ranges::mismatch(right, actual).in1;
  if (has_byte_outside_ascii({*wrong})) return "msg.frame.bytes";
  if (unit == Unit::frame) return otherwise;
  const std::string_view field = field_names(unit)[wrong - right.begin()];
  return field == "seq" || field == "height" ? RuleId("msg.number.value") : otherwise;
}

RuleId blame_refusal(Unit unit, const Values& values, RuleId otherwise) {
  const bool invalid = unit != Unit::frame && validate(message_in(values));
  return likeliest_rule(unit, values, invalid ? RuleId("msg.unvalidated") : otherwise);
}

bool body_ends_in_digit(const Values& values) {
  return !values.back().empty() && values.back().back() >= '0' && values.back().back() <= '9';
}

}  // namespace

RuleId subject_of_write(Unit unit, const Values& arguments) {
  return likeliest_rule(unit, arguments, layout_rule(unit));
}

RuleId subject_of_read(Unit unit, Bytes input) {
  const Result<Values> values = read_unit(unit, input, kCanonical);
  if (values) return likeliest_rule(unit, *values, reading_rule(unit));
  // A spelling may be accepted, so the subject is whatever is wrong behind it.
  const Result<Values> lenient = read_unit(unit, input, kAnySpelling);
  return rule_of((lenient ? values : lenient).error());
}

Verdict compare_write(Unit unit, const Values& arguments, const Reply& actual) {
  const RuleId layout = layout_rule(unit);
  if (actual.status != Status::ok) return {blame_refusal(unit, arguments, layout)};
  const Result<Values> read_back = read_unit(unit, actual.fields[0], kAnySpelling);
  if (!read_back) {
    if (read_back.error().rule().starts_with("msg.number")) return {"msg.number.value"};
    return {has_byte_outside_ascii(arguments) ? RuleId("msg.frame.bytes") : layout};
  }
  Values right = arguments;
  if (unit == Unit::frame) right.emplace_back();
  if (*read_back == right) return {"msg.frame.layout", Harm::deviation};
  return {blame_values(unit, right, *read_back, layout)};
}

Verdict compare_read(Unit unit, Bytes input, const Reply& actual) {
  const Result<Values> lenient = read_unit(unit, input, kAnySpelling);
  if (!lenient) return {rule_of(lenient.error()), Harm::deviation};
  const Result<Values> exact = read_unit(unit, input, kCanonical);
  const bool digit_body = unit == Unit::entry && body_ends_in_digit(*lenient);
  const RuleId rule = !exact       ? rule_of(exact.error())
                      : digit_body ? RuleId("relay.digit-body")
                                   : reading_rule(unit);
  if (actual.status != Status::ok) return {blame_refusal(unit, *lenient, rule)};
  if (actual.fields != *lenient) return {blame_values(unit, *lenient, actual.fields, rule)};

  return {.tolerances = tolerances_needed(unit, input)};
}

std::vector<ToleranceId> tolerances_needed(Unit unit, Bytes input) {
  std::vector<ToleranceId> needed;
  for (const auto& [spelling, tolerance] : kSpellingTolerances) {
    if (!read_unit(unit, input, kAnySpelling & ~spelling)) needed.push_back(tolerance);
  }
  return needed;
}

RuleId subject_of_validate(const Values& arguments) {
  const std::optional<Error> problem = validate(message_in(arguments));
  return problem ? rule_of(*problem) : RuleId("msg.validate.accept");
}

Verdict compare_validate(const Values& arguments, const Reply& expected, const Reply& /*actual*/) {
  return {subject_of_validate(arguments),
          expected.status == Status::ok ? Harm::lost_data : Harm::deviation};
}

}  // namespace wirecheck::msg
