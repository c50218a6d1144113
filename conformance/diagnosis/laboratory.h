// Asks a subject questions for as long as that is affordable. What was not asked has no answer, and
// so is evidence for nothing.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "diagnosis/subject.h"
#include "support/clock.h"

namespace wirecheck {

class Laboratory {
 public:
  Laboratory(Subject& subject, Seconds time) : subject_(subject), deadline_(after(time)) {}

  const Offer& offer() const { return subject_.offer(); }
  bool has_time() const { return !stopped_ && Clock::now() < deadline_; }
  Clock::time_point deadline() const { return deadline_; }
  bool was_interrupted() const { return interrupted_; }

  // Starts on a fault with this status. One that ends the process gets only so many restarts, by
  // count and not by time, so that a busy machine comes to the same result.
  void begin(Status status);
  bool is_costly() const { return ends_process(status_); }

  // In whatever state the process is.
  std::vector<Answer> ask(std::span<const Request> requests);
  Answer ask(const Request& request) { return std::move(ask({&request, 1})[0]); }

  // The answer to the last, in a fresh process, with its standard error. It is asked even when time
  // is up, because an example that was never repeated might pass when it is tried.
  Answer replay(std::span<const Request> sequence, bool whole_timeout = false);

  // Where each question costs a round trip, this asks ahead, in a few batches, what `procedure`
  // will ask one by one. It calls it over and over with guesses, so that must change nothing.
  void rehearse(const Observation& failure, const std::function<void()>& procedure);

 private:
  using Key = std::pair<const Operation*, Values>;
  struct Rehearsal {
    const Observation& failure;
    // Decides which guesses are failures.
    std::size_t take = 0;
    std::set<Key> wanted;
    std::size_t guesses = 0, bytes = 0;
  };

  Answer guess(const Request& request);
  std::vector<Observation> observe(std::span<const Request> requests, Wait wait);
  Wait wait() const;

  Subject& subject_;
  Clock::time_point deadline_;
  Status status_ = Status::ok;
  int restarts_left_ = 0, surprise_hangs_ = 0;
  std::optional<Rehearsal> rehearsal_;
  // What the latest rehearsal has asked.
  std::map<Key, Answer> rehearsed_;
  bool stopped_ = false, interrupted_ = false;
};

// Whether an answer fails in the same broad way. The rule may differ, since which one takes the
// blame depends on whatever else a case holds.
bool fails_like(const Answer& answer, const Observation& failure);

}  // namespace wirecheck
