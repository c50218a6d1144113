#include "diagnosis/laboratory.h"

#include <algorithm>
#include <utility>

#include "support/digest.h"
#include "support/interrupt.h"
#include "support/user_error.h"

namespace wirecheck {
namespace {

// Ends a take, whose later guesses are too unlikely to be worth asking.
struct FarEnough {};

// As many of the requests as make one batch.
std::span<const Request> first_batch(std::span<const Request> requests) {
  std::size_t count = 0;
  for (std::size_t bytes = 0;
       count < std::min<std::size_t>(requests.size(), 2048) && bytes < (1 << 20);) {
    bytes += requests[count++].size();
  }
  return requests.first(count);
}

}  // namespace

void Laboratory::begin(Status status) {
  status_ = status;
  restarts_left_ = status == Status::hung ? 25 : 60;
}

Wait Laboratory::wait() const {
  return status_ == Status::hung || surprise_hangs_ > 1 ? Wait::briefly : Wait::a_while;
}

// The failures stand whether or not they can be looked into, so losing the adapter now, or another
// Ctrl-C, only ends the questions.
std::vector<Observation> Laboratory::observe(std::span<const Request> requests, Wait wait) {
  try {
    if (!stopped_) return subject_.observe(requests, wait);
  } catch (const Interrupted&) {
    stopped_ = interrupted_ = true;
  } catch (const UserError&) {
    stopped_ = true;
  }
  subject_.restart();
  return {};
}

std::vector<Answer> Laboratory::ask(std::span<const Request> requests) {
  std::vector<Answer> answers(requests.size());
  std::vector<Request> allowed;
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    if (!offer().takes(requests[i]) || find_flaw(requests[i])) continue;
    const auto known = rehearsed_.empty()
                           ? rehearsed_.end()
                           : rehearsed_.find({requests[i].operation, requests[i].arguments});
    if (known != rehearsed_.end() || rehearsal_) {
      answers[i] = known != rehearsed_.end() ? known->second : guess(requests[i]);
      continue;
    }
    allowed.push_back(requests[i]);
    places.push_back(i);
  }
  bool singly = is_costly();
  for (std::size_t done = 0; done < allowed.size() && restarts_left_ > 0 && has_time();) {
    const auto rest = std::span<const Request>(allowed).subspan(done);
    const auto batch = singly ? rest.first(1) : first_batch(rest);
    for (Observation& seen : observe(batch, wait())) {
      const Status status = seen.actual.status;
      if (ends_process(status)) {
        --restarts_left_;
        surprise_hangs_ += status == Status::hung && status_ != status ? 1 : 0;
        // Any of the batch may have done it.
        if (!std::exchange(singly, true) && batch.size() > 1) break;
      }
      answers[places[done++]] = std::move(seen);
    }
  }
  return answers;
}

// The first take guesses that all pass, the second that all fail, and the others toss a coin.
Answer Laboratory::guess(const Request& request) {
  Rehearsal& rehearsal = *rehearsal_;
  if (rehearsal.guesses > 1000 || rehearsal.bytes > (256 << 10)) throw FarEnough();
  rehearsal.wanted.emplace(request.operation, request.arguments);
  rehearsal.bytes += request.size();
  const std::uint64_t coin = mix((rehearsal.take << 32) + ++rehearsal.guesses);
  if (rehearsal.take > 1 && rehearsal.guesses > 12) throw FarEnough();
  const bool fails = rehearsal.take == 1 || (rehearsal.take > 1 && coin % 2 == 0);
  return fails && request.operation == rehearsal.failure.answered_by ? rehearsal.failure
                                                                     : Observation();
}

void Laboratory::rehearse(const Observation& failure, const std::function<void()>& procedure) {
  constexpr std::size_t kTakes = 24;
  rehearsed_.clear();
  while (subject_.latency() > Seconds(0.005) && !is_costly() && restarts_left_ > 0 && has_time()) {
    Rehearsal& rehearsal = rehearsal_.emplace(Rehearsal{failure});
    for (; rehearsal.take < kTakes && (rehearsal.take == 0 || !rehearsal.wanted.empty());
         ++rehearsal.take) {
      rehearsal.guesses = rehearsal.bytes = 0;
      try {
        procedure();
      } catch (const FarEnough&) {
        continue;
      }
    }
    std::vector<Request> requests;
    requests.reserve(rehearsal.wanted.size());
    for (const auto& [operation, arguments] : rehearsal.wanted)
      requests.push_back({operation, arguments});
    rehearsal_.reset();
    if (requests.empty()) return;
    for (auto request = requests.begin(); Answer& answer : ask(requests)) {
      rehearsed_.emplace(Key(request->operation, std::move(request->arguments)), std::move(answer));
      ++request;
    }
  }
}

Answer Laboratory::replay(std::span<const Request> sequence, bool whole_timeout) {
  subject_.restart();
  for (auto earlier = sequence.first(sequence.size() - 1); !earlier.empty();) {
    const auto batch = first_batch(earlier);
    const std::vector<Observation> seen = observe(batch, Wait::in_full);
    if (seen.empty() || ends_process(seen.back().actual.status)) return std::nullopt;
    earlier = earlier.subspan(batch.size());
  }
  observe({}, Wait::in_full);
  subject_.take_log();
  const bool brief = status_ == Status::hung && !whole_timeout;
  std::vector<Observation> last = observe(sequence.last(1), brief ? Wait::briefly : Wait::in_full);
  if (last.empty()) return std::nullopt;
  if (last[0].actual.log.empty()) last[0].actual.log = subject_.take_log();
  return std::move(last[0]);
}

bool fails_like(const Answer& answer, const Observation& failure) {
  if (!answer || !answer->verdict.failed() || answer->writers_fault != failure.writers_fault)
    return false;
  Fault fault(answer->actual, answer->verdict);
  const Fault due(failure.actual, failure.verdict);
  fault.rule = due.rule;
  return fault == due;
}

}  // namespace wirecheck
