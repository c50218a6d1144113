// Any message, sealed for either medium, has the form that the rules prescribe and opens to the
// same message. Sealed for a pipe, it also survives a line, unless the record is empty.
#include <algorithm>

#include "cases/fields.h"
#include "formats/rs/model.h"
#include "formats/rs/rs.h"
#include "harness/harness.h"
#include "wirecheck/pipe_line.h"
#include "wirecheck/text.h"

namespace wirecheck::fuzzing {
namespace {

void check_survives_line(Bytes record) {
  const Result<std::string> line = pipe_line::encode({.key = "k", .payload = record});
  FUZZ_CHECK(static_cast<bool>(line) == !record.empty());
  if (!line) return;
  const Result<pipe_line::Line> read = pipe_line::decode(Bytes(*line).substr(0, line->find('\n')));
  FUZZ_CHECK(read && read->payload == record);
}

}  // namespace

void check_input(Bytes input) {
  const Trying trying(request_from(*find_operation("rs.seal"), input));
  const rs::SealArguments given(trying.request.arguments);
  rs::Headers headers;
  bool names_are_utf8 = true;
  for (std::size_t i = 0; i < given.pairs.size(); i += 2) {
    headers.set(given.pairs[i], given.pairs[i + 1]);
    names_are_utf8 = names_are_utf8 && is_utf8(given.pairs[i]);
  }
  if (given.pairs.size() == 2) {
    FUZZ_CHECK(std::ranges::equal(headers, rs::Headers{{given.pairs[0], given.pairs[1]}}));
  }

  Buffer buffer;
  const Result<Bytes> record = rs::seal(given.medium, headers, given.payload, buffer);
  const Result<std::string> owned = rs::seal(given.medium, headers, given.payload);
  if (!names_are_utf8) {
    FUZZ_CHECK(!record && record.error().cause == Cause::name_not_utf8);
    FUZZ_CHECK(!owned && owned.error() == record.error());
    return;
  }
  FUZZ_CHECK(record && owned && *owned == *record);

  const rs::Opened opened = rs::open(*record);
  FUZZ_CHECK(opened.form == model::form_for(trying.request.arguments));
  FUZZ_CHECK(opened.payload == given.payload && std::ranges::equal(opened.headers, headers));
  if (given.medium == rs::Medium::pipe) check_survives_line(*record);
}

}  // namespace wirecheck::fuzzing
