#include <algorithm>

#include "formats/rs/entries.h"
#include "formats/rs/rs.h"
#include "wirecheck/text.h"

namespace wirecheck::rs {
namespace {

bool has_soft_break(Bytes text) {
  constexpr Bytes kSoftBreaks[] = {"\v", "\f", "\xC2\x85", "\u2028", "\u2029"};
  return std::ranges::any_of(kSoftBreaks, [&](Bytes one) { return text.contains(one); });
}

// REQUIRES: the reference leaves the payload bare, so any break in it is inside.
bool may_be_enveloped(const SealArguments& given) {
  const Bytes payload = given.payload;
  return given.medium == Medium::pipe &&
         (payload.empty() || payload.contains('\r') || has_soft_break(payload));
}

// REQUIRES: the reference writes rs1.
bool may_be_rs2(const HeaderList& headers) {
  return std::ranges::any_of(headers, [](const Header& header) {
    return header.name.empty() || has_soft_break(header.name) || has_soft_break(header.value);
  });
}

// REQUIRES: the reference writes an envelope.
RuleId reason_for_envelope(const SealArguments& given) {
  if (!given.pairs.empty()) return "rs.seal.headers";
  if (announced_form(given.payload) != Form::bare) return "rs.seal.lookalike";
  if (!is_utf8(given.payload)) return "rs.seal.pipe-utf8";
  return given.payload.contains('\n') ? RuleId("rs.seal.pipe-lf")
                                      : RuleId("rs.seal.pipe-whitespace");
}

RuleId written_block_rule(Form form) {
  return form == Form::rs1 ? RuleId("rs.seal.rs1-block") : RuleId("rs.seal.rs2-block");
}

Verdict compare_envelope(const SealArguments& given, Form due, const Envelope& envelope) {
  if (envelope.payload != given.payload) return {"rs.seal.layout"};

  const HeaderList wanted = header_list(given.pairs);
  const bool should_be_rs2 = due == Form::rs2 && envelope.form == Form::rs1;
  const RuleId rule = should_be_rs2 ? RuleId("rs.seal.rs2") : written_block_rule(envelope.form);
  const std::optional<std::vector<Entry>> entries = read_entries(envelope);
  if (!entries || !first_irregularity(*entries).empty()) return {rule};
  HeaderList written;
  for (const Entry& entry : *entries) written.push_back({*entry.name, entry.value});
  Verdict verdict;
  if (written.size() != wanted.size() || !has_all(wanted, written, verdict)) {
    return {should_be_rs2 ? rule : blame_headers(wanted, written, rule)};
  }

  // Nothing is lost, so what remains is whether the form was called for.
  if (due == Form::bare) {
    if (!may_be_enveloped(given)) return {"rs.seal.bare", Harm::deviation};
    verdict.tolerances.push_back("pipe-envelope");
  }
  if (due != Form::rs2 && envelope.form == Form::rs2) {
    if (!may_be_rs2(wanted)) return {"rs.seal.rs1", Harm::deviation};
    verdict.tolerances.push_back("cautious-rs2");
  }
  // Of all that calls for rs2, only a CR inside reads back from a line.
  if (should_be_rs2) verdict.tolerances.push_back("cr-in-rs1");
  return verdict;
}

}  // namespace

RuleId subject_of_seal(const Values& arguments) {
  const SealArguments given(arguments);
  const Form form = announced_form(answer_seal(arguments).fields[0]);
  if (form == Form::bare)
    return may_be_enveloped(given) ? RuleId("rs.seal.pipe-inside") : RuleId("rs.seal.bare");
  return given.pairs.empty() ? reason_for_envelope(given) : written_block_rule(form);
}

Verdict compare_seal(const Values& arguments, const Reply& expected, const Reply& actual) {
  if (actual.status != Status::ok) return {subject_of_seal(arguments)};
  const SealArguments given(arguments);
  const Form due = announced_form(expected.fields[0]);
  const Bytes record = actual.fields[0];
  if (record == given.payload || announced_form(record) == Form::bare) {
    return {due == Form::bare ? RuleId("rs.seal.bare") : reason_for_envelope(given)};
  }
  Buffer buffer;
  const Result<Envelope> envelope = unwrap(record, buffer);
  if (envelope) return compare_envelope(given, due, *envelope);
  return {envelope.error().rule() == "rs.open.base64" ? RuleId("rs.seal.base64")
                                                      : RuleId("rs.seal.layout")};
}

}  // namespace wirecheck::rs
