// An implementation, as far as a diagnosis needs one.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/judge.h"
#include "core/protocol.h"
#include "support/clock.h"

namespace wirecheck {

struct Observation {
  Reply actual;
  Verdict verdict;
  // The request's own operation, except in interop, where it is the reader's.
  const Operation* answered_by = nullptr;
  // In interop: what was written, what should have been read, and which side lost it.
  std::optional<Reply> written;
  std::optional<Reply> due;
  bool writers_fault = false;
  // Whether `verdict` is a pass only because the baseline fails too.
  bool is_expected_failure = false;

  Reply expected(const Request& request) const {
    return due ? *due : request.answer_nearest(actual);
  }
};

using Answer = std::optional<Observation>;

// How long silence must last to be taken for a hang.
enum class Wait : std::uint8_t { briefly, a_while, in_full };

class Subject {
 public:
  virtual ~Subject() = default;

  virtual const Offer& offer() const = 0;
  // Sends them all at once. Stops at a reply that does not come, whichever request is to blame.
  virtual std::vector<Observation> observe(std::span<const Request> requests, Wait wait) = 0;
  // What a call of that costs, however little it asks.
  virtual Seconds latency() const { return {}; }
  // Makes the next request meet a fresh process, where there can be one.
  virtual void restart() = 0;
  // What it has written to standard error since the last call.
  virtual std::string take_log() { return ""; }
};

}  // namespace wirecheck
