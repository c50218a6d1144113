#include "runner/interop/trip.h"

#include <algorithm>

#include "core/judge.h"
#include "core/protocol.h"
#include "formats/registry.h"
#include "runner/probe.h"
#include "support/split.h"

namespace wirecheck {
namespace {

bool is_same_message(const Operation& reader, const Reply& one, const Reply& other) {
  const auto message = [&](const Reply& reply) {
    return reader.results.normalised(reply.fields, Group::Keys::folded);
  };
  return one.status == other.status &&
         (one.fields == other.fields || message(one) == message(other));
}

}  // namespace

const Operation* reader_of(const Request& message) {
  return find_operation(message.operation->reader);
}

std::optional<Request> reading_of(const Request& message, const Reply& written) {
  if (written.status != Status::ok) return std::nullopt;
  const auto carry = message.operation->carry;
  const std::optional<std::string> carried =
      carry != nullptr ? carry(message.arguments, written.fields[0]) : written.fields[0];
  if (!carried || carried->size() > (kMaxRequestSize - 100) / 2) return std::nullopt;
  return Request{reader_of(message), {*carried}};
}

Observation observe_trip(const Request& message, const Reply& written,
                         const std::optional<Reply>& read) {
  const Operation& reader = *reader_of(message);
  const Reply nothing{Status::reject, {}, "nothing that a reader could be given was written"};
  const Request ideal{&reader, message.answer_nearest(written).fields};
  Observation seen{read                       ? *read
                   : is_crash(written.status) ? written
                                              : nothing,
                   {},
                   &reader,
                   written,
                   ideal.answer_nearest(read.value_or(nothing))};
  const auto arrives = [&](const Reply& reply) {
    return is_same_message(reader, ideal.answer_nearest(reply), reply);
  };
  // A writer may decline what its API cannot say.
  if (arrives(seen.actual) ||
      (written.status == Status::reject && !judge(message, written).failed()))
    return seen;

  const std::optional<Request> reading = reading_of(message, written);
  const bool readable = reading && arrives(reading->reference_answer());
  Verdict verdict = readable ? judge(*reading, seen.actual) : Verdict{};
  seen.writers_fault = !verdict.failed();
  if (seen.writers_fault) verdict = judge(message, written);
  seen.verdict = {verdict.failed() ? verdict.broken_rule : message.subject(),
                  std::min(verdict.harm, Harm::lost_data)};
  return seen;
}

TripSubject::TripSubject(Adapter& writer, Adapter& reader) : writer_(writer), reader_(reader) {
  for (const Operation* operation : writer.operations()) {
    if (std::ranges::contains(reader.operations(), find_operation(operation->reader)))
      offer_.operations.push_back(operation);
  }
}

std::vector<Observation> TripSubject::observe(std::span<const Request> messages, Wait wait) {
  const std::vector<Reply> written = ask_all(writer_, messages, wait);
  std::vector<Request> readings;
  std::vector<bool> readable;
  for (const Reply& reply : written) {
    std::optional<Request> reading = reading_of(messages[readable.size()], reply);
    readable.push_back(reading.has_value());
    if (reading) readings.push_back(std::move(*reading));
  }
  const std::vector<Reply> read = ask_all(reader_, readings, wait);
  std::vector<Observation> seen;
  for (std::size_t i = 0, next = 0; i < written.size(); ++i) {
    seen.push_back(observe_trip(messages[i], written[i],
                                readable[i] ? std::optional(read[next++]) : std::nullopt));
    if (ends_process(seen.back().actual.status)) break;
  }
  return seen;
}

void TripSubject::restart() {
  writer_.stop();
  reader_.stop();
}

}  // namespace wirecheck
