#include "core/judge.h"

#include <algorithm>

#include "core/content.h"
#include "core/spec.h"
#include "support/split.h"
#include "wirecheck/text.h"

namespace wirecheck {

namespace {

bool holds_binary(const Shape& shape, const Values& values) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!shape.field_at(i).never_text && !is_utf8(values[i])) return true;
  }
  return false;
}

}  // namespace

bool Policy::denies(std::string_view tolerance) const {
  return strict || tolerance == kTextOnly ? !std::ranges::contains(allowed, tolerance)
                                          : std::ranges::contains(denied, tolerance);
}

std::vector<std::string> Policy::as_options() const {
  std::vector<std::string> words;
  if (strict) words.emplace_back("--strict");
  for (const auto& [name, rules, answer] : all_tolerances()) {
    if (denies(name) == Policy{strict}.denies(name)) continue;
    words.insert(words.end(), {denies(name) ? "--deny" : "--allow", std::string(name)});
  }
  return words;
}

bool is_binary(const Request& request) {
  const Operation& operation = *request.operation;
  if (holds_binary(operation.arguments, request.arguments) ||
      holds_binary(operation.results, request.reference_answer().fields)) {
    return true;
  }
  // Base64 can hide bytes that a reader meets, and then drops or replaces.
  const Content content(request);
  return content.opaque && !operation.arguments.fields.back().never_text &&
         holds_binary(content.shape, content.values);
}

Verdict judge(const Request& request, const Reply& reply, const Policy& policy) {
  if (is_crash(reply.status)) return {request.subject(), Harm::crash};
  if (reply.status == Status::malformed) return {"protocol.reply", Harm::deviation};
  if (reply.status == Status::skipped) return {"protocol.order", Harm::deviation};

  const Reply expected = request.reference_answer();
  if (reply.status == expected.status && reply.fields == expected.fields) return {};
  Verdict verdict = request.operation->compare(request.arguments, expected, reply);
  if (verdict.failed() && reply.status == Status::reject && !policy.denies(kTextOnly) &&
      is_binary(request)) {
    return {.tolerances = {kTextOnly}};
  }
  for (const ToleranceId name : verdict.tolerances) {
    if (!policy.denies(name)) continue;
    const std::vector<std::string_view>& rules = find_tolerance(name)->rules;
    const RuleId subject = request.subject();
    return {std::ranges::contains(rules, subject) ? subject : RuleId::trusted(rules.front()),
            Harm::deviation,
            {name}};
  }
  return verdict;
}

}  // namespace wirecheck
