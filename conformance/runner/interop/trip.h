// Whether a message, given as the request that writes it, survives its way to a reader.
#pragma once

#include <optional>

#include "diagnosis/subject.h"
#include "runner/adapter.h"

namespace wirecheck {

const Operation* reader_of(const Request& message);

// The request that hands a reader what was written, if anything reaches it.
std::optional<Request> reading_of(const Request& message, const Reply& written);

// The verdict names the rule that the side at fault broke, if the message did not arrive. Without
// a reading there is no `read`.
Observation observe_trip(const Request& message, const Reply& written,
                         const std::optional<Reply>& read);

class TripSubject final : public Subject {
 public:
  TripSubject(Adapter& writer, Adapter& reader);

  // The operations that write what this pair can exchange.
  const Offer& offer() const override { return offer_; }
  std::vector<Observation> observe(std::span<const Request> messages, Wait wait) override;
  Seconds latency() const override { return writer_.latency() + reader_.latency(); }
  void restart() override;

 private:
  Adapter &writer_, &reader_;
  Offer offer_;
};

}  // namespace wirecheck
