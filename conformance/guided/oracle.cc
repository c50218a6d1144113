#include "guided/oracle.h"

#include <fmt/format.h>

#include <cstdlib>

#include "cases/vector.h"
#include "formats/registry.h"
#include "reports/terminal.h"
#include "support/escape.h"
#include "support/files.h"
#include "support/user_error.h"

namespace wirecheck::guided {
namespace {

// Well inside the 10 seconds after which Go would report a hang instead, and OSS-Fuzz's 25.
constexpr Seconds kShrinkTime{5};

// Under the rule that decides the answer, unless a rule of a format is known to be broken.
std::string vector_file(const Request& request, std::string_view rule) {
  if (rule.empty() || rule.starts_with("protocol.")) rule = request.subject();
  const Vector vector = vector_for(rule, "found by coverage-guided fuzzing", request);
  return write_vectors({&vector, 1});
}

std::string offer_vector(const Request& request, std::string_view rule) {
  save_if_wanted(request, rule);
  return "wirecheck: save this for `wirecheck run --vectors FILE`:\n" + vector_file(request, rule);
}

std::string describe(std::string_view what, const Finding& finding) {
  return fmt::format("wirecheck: {} {}\n{}", what, finding.rule, finding_details(finding));
}

}  // namespace

void save_if_wanted(const Request& request, std::string_view rule) {
  static const char* const path = std::getenv("WIRECHECK_SAVE");
  if (path != nullptr && *path != '\0') write_file(path, vector_file(request, rule));
}

Oracle::Oracle(Call call, Warn warn, Policy policy, Values constants)
    : call_(std::move(call)),
      warn_(std::move(warn)),
      policy_(std::move(policy)),
      constants_(std::move(constants)) {
  const Bytes text = call_(std::string(kHelloRequest)).value_or("");
  const std::optional<ReplyLine> line = split_reply(text);
  if (!line || line->id != 0) {
    throw UserError("the target must answer hello with \"0 ok NAME OPERATION...\", not " +
                    quote(text));
  }
  offer_.operations = parse_hello(all_operations(), *line).offer.operations;
}

std::optional<std::string> Oracle::check(const Request& request) {
  const Observation seen = ask(request);
  if (!seen.verdict.failed()) return std::nullopt;

  Finding finding{seen.verdict.harm, std::string(seen.verdict.broken_rule)};
  finding.example = {.request = request,
                     .expected = seen.expected(request),
                     .actual = seen.actual,
                     .answered_by = request.operation};
  warn_(describe("the answer breaks", finding));
  const Finding explained = explain(request);
  if (!explained.example) {
    return describe("it passes when asked again, but after earlier requests it broke", finding) +
           offer_vector(request, finding.rule);
  }
  return describe("at its smallest, the case breaks", explained) +
         offer_vector(explained.example->request, explained.rule);
}

Observation Oracle::ask(const Request& request) {
  // Always the same ID, so that an input's coverage does not depend on when it runs.
  constexpr std::uint64_t kId = 1;
  const std::optional<Bytes> text = call_(request_line(request, kId));
  if (!text) {
    warn_(offer_vector(request, {}));
    throw UserError("the target ended while it was answering that request");
  }
  const std::optional<ReplyLine> line = split_reply(*text);
  Reply reply = line && line->id == kId
                    ? parse_reply(*line, *request.operation)
                    : Reply{Status::malformed,
                            {},
                            "not a reply to request 1: " + std::string(text->substr(0, 200))};
  const Verdict verdict = judge(request, reply, policy_);
  return {std::move(reply), verdict, request.operation};
}

std::vector<Observation> Oracle::observe(std::span<const Request> requests, Wait /*wait*/) {
  std::vector<Observation> seen;
  for (const Request& request : requests) seen.push_back(ask(request));
  return seen;
}

// A condition is tested against other cases, so a few thousand are drawn for the purpose.
Finding Oracle::explain(const Request& request) {
  const Offer its_operation{{request.operation}};
  const Plan plan({.generated = 3000, .max_size = 5000}, {}, its_operation, {{0, request}});
  Record record{plan.size()};
  for (std::size_t position = 0; position < plan.size(); ++position) {
    const Case tried = plan.at(position);
    if (const Observation seen = ask(tried.request); seen.verdict.failed())
      record.add_failure({tried, {}, {position, position + 1}}, seen, Standing::unlisted);
  }
  if (record.failures.empty() || record.failures[0].position != 0) return {};
  const Diagnosis diagnosis = diagnose(plan, record, *this, {kShrinkTime});
  return diagnosis.findings[diagnosis.of_failure[0]];
}

}  // namespace wirecheck::guided
