// Requests and replies survive their lines. The judge passes the reference's own reply, and meets
// any other with names from the spec. What it passes from a writer reads back as what was written.
//
// The input is a request line and a reply line. If it starts with an operation instead, the
// rest drives the generator, and then the damage done to the reference's reply.
#include "core/protocol.h"

#include <algorithm>

#include "cases/fields.h"
#include "core/encoding.h"
#include "core/judge.h"
#include "core/spec.h"
#include "generator/texts.h"
#include "harness/harness.h"
#include "support/escape.h"
#include "support/split.h"
#include "support/user_error.h"

namespace wirecheck::fuzzing {
namespace {

Values sorted_reading(const Operation& writer, const Reply& written) {
  const Operation& reader = *find_operation(writer.reader);
  return reader.results.normalised(reader.answer(written.fields).fields);
}

void check_verdict(const Request& request, const Reply& expected, const Reply& reply) {
  const Verdict verdict = judge(request, reply);
  FUZZ_CHECK(!verdict.failed() || find_rule(verdict.broken_rule) != nullptr);
  const Verdict strict = judge(request, reply, {.strict = true});
  FUZZ_CHECK(strict.failed() == (verdict.failed() || !verdict.tolerances.empty()));
  FUZZ_CHECK(!strict.failed() || find_rule(strict.broken_rule) != nullptr);

  const Operation& operation = *request.operation;
  const Reply nearest = request.answer_nearest(reply);
  FUZZ_CHECK(!judge(request, nearest).failed());
  if (!verdict.failed() && !operation.reader.empty()) {
    FUZZ_CHECK(std::ranges::contains(verdict.tolerances, "producer-only") ||
               std::ranges::contains(verdict.tolerances, "unfit-written") ||
               sorted_reading(operation, reply) == sorted_reading(operation, nearest));
  } else if (!strict.failed() && operation.nearest != nullptr) {
    // A reader may go on after damage, or reject a file that gives nothing.
    FUZZ_CHECK(reply.status == Status::ok
                   ? std::ranges::mismatch(nearest.fields, reply.fields).in1 == nearest.fields.end()
                   : expected.fields == Values{"damaged"});
  } else if (!strict.failed()) {
    FUZZ_CHECK(reply.status == expected.status);
    FUZZ_CHECK(std::ranges::is_permutation(reply.fields, expected.fields));
  }
  if (reply.status == Status::ok) {
    FUZZ_CHECK(lay_out(operation.results, reply.fields).size() >= operation.results.fields.size());
  }
}

// Gives the reference's reply, after a trip through both lines.
Reply check_request(const Request& request) {
  FUZZ_CHECK(!find_flaw(request) && find_rule(request.subject()) != nullptr);
  const std::string line = request_line(request, 1);
  FUZZ_CHECK(is_printable(line) &&
             parse_request(all_operations(), Bytes(line).substr(2)) == request);
  std::string answer;
  answer_line(all_operations(), line, answer);
  const std::optional<ReplyLine> split = split_reply(answer);
  FUZZ_CHECK(split && split->id == 1);
  Reply reply = parse_reply(*split, *request.operation);
  FUZZ_CHECK(!judge(request, reply, {.strict = true}).failed());
  return reply;
}

void damage(Choices& choices, const Field& field, std::string& value) {
  Pieces pieces = field.encoding != nullptr ? field.encoding->take_apart(value) : Pieces{};
  if (pieces.values.empty()) return gen::edit_once(choices, value);
  gen::edit_once(choices, pieces.values[choices.below(pieces.values.size())]);
  value = pieces.join(pieces.values);
}

void check_generated(const Operation& operation, Bytes script) {
  Choices choices(script, 300);
  const Request request{&operation, operation.generate(choices)};
  const Reply expected = check_request(request);
  if (expected.fields.empty()) return;
  Reply reply = expected;
  const std::size_t index = choices.below(reply.fields.size());
  damage(choices, operation.results.field_at(index), reply.fields[index]);
  check_verdict(request, expected, reply);
}

}  // namespace

void check_input(Bytes input) {
  Bytes rest = input;
  Bytes line = get_token(rest, '\n');
  std::string answer;
  answer_line(all_operations(), line, answer);
  FUZZ_CHECK(is_printable(answer) && split_reply(answer));
  FUZZ_CHECK(is_printable(escape(line)));
  if (const Operation* const named = get_operation(input)) return check_generated(*named, input);
  if (!parse_number<std::uint64_t>(get_token(line))) return;

  Request request;
  try {
    request = parse_request(all_operations(), line);
  } catch (const UserError& error) {
    FUZZ_CHECK(is_printable(error.what()));
    return;
  }
  const Reply expected = check_request(request);
  if (const std::optional<ReplyLine> reply = split_reply(get_token(rest, '\n'))) {
    check_verdict(request, expected, parse_reply(*reply, *request.operation));
  }
}

}  // namespace wirecheck::fuzzing
