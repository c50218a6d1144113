#include "runner/pipeline.h"

#include <algorithm>
#include <utility>

#include "runner/probe.h"
#include "support/interrupt.h"

namespace wirecheck {
namespace {

// An adapter that never clears a buffer would repeat megabytes in every reply. It is started
// afresh.
constexpr std::size_t kMostExcessBytes = 32 << 20;

constexpr std::size_t kLeadIn = 4;
// Replies are taken in order, so one adapter needs work enough to outlast another's slow case.
constexpr Seconds kTurnTime{0.1};
// Hangs come in runs.
constexpr std::size_t kWaryCases = 16;

}  // namespace

void Pipeline::run(const std::function<bool()>& enough) {
  bool wanted = true;
  while (!flight_.empty() || (wanted && !is_done())) {
    // In batches, each of which costs one system call.
    if (wanted &&
        flight_.size() <= (draining_ ? 0 : window_.get_size() - ((window_.get_size() + 7) / 8))) {
      check_interrupt();
      top_up();
      wanted = !enough();
    }
    if (!flight_.empty()) take_oldest();
  }
}

void Pipeline::top_up() {
  draining_ = false;
  // After a fault the others stay stopped until there is enough to share.
  Adapter& adapter = *adapters_[window_.get_size() < 8 ? 0 : batches_++ % adapters_.size()];
  const std::size_t most =
      std::min(window_.get_size(), flight_.size() + 1 + (window_.get_size() / adapters_.size()));
  const Clock::time_point now = Clock::now();
  while (!is_done() && flight_.size() < most && bytes_in_flight_ < window_.get_max_bytes()) {
    Case next = plan_.at(next_);
    if (plan_.skips(next)) {
      ++next_;
      continue;
    }
    Treatment treatment = patience_.treatment_of(next);
    if (treatment == Treatment::pipelined && next_ < wary_until_) treatment = Treatment::briefly;
    if (treatment == Treatment::alone || treatment == Treatment::briefly) {
      if (flight_.empty()) return ask_alone(std::move(next), treatment);
      draining_ = true;
      break;
    }
    ++next_;
    Slot& slot = flight_.emplace_back(std::move(next),
                                      treatment == Treatment::pipelined ? &adapter : nullptr, now);
    if (slot.adapter == nullptr) continue;
    slot.size = slot.waiting.request.size();
    bytes_in_flight_ += slot.size;
    adapter.send(slot.waiting.request);
  }
  adapter.flush();
}

void Pipeline::take_oldest() {
  Slot& oldest = flight_.front();
  if (oldest.adapter != nullptr) {
    const Seconds whole = adapter_.timeout_for(bytes_in_flight_);
    const Seconds timeout =
        patience_.expects_hangs()
            ? std::min(whole, brief_time(bytes_in_flight_) + (2 * window_.get_target_delay()))
            : whole;
    Reply reply = oldest.adapter->receive(*oldest.waiting.request.operation, timeout,
                                          window_.get_batch_delay());
    if (reply.status == Status::hung && timeout < whole) {
      // For about a second, after which the batches close in on it again.
      const auto affordable =
          static_cast<std::size_t>(Seconds(1) / (adapter_.latency() + Seconds(1e-6)));
      wary_until_ = std::min(next_, oldest.waiting.position + kWaryCases + affordable);
      return restart_at(oldest.waiting.position);
    }
    if (ends_process(reply.status)) return find_culprit(std::move(reply));
    bytes_in_flight_ -= oldest.size;
    const std::size_t end = oldest.waiting.position + 1;
    const std::size_t due = (2 * oldest.size) + 1024;
    for (const std::string& field : reply.fields)
      excess_bytes_ += field.size() - std::min(field.size(), due);
    report(std::move(oldest.waiting), std::move(reply), end);
    if (excess_bytes_ > kMostExcessBytes) return restart_at(end);
    window_.record_reply(
        oldest.sent_at, Clock::now(),
        std::max(adapter_.latency(), adapters_.size() > 1 ? kTurnTime : Seconds(0)));
  } else {
    sink_({.tried = std::move(oldest.waiting), .sent = false});
  }
  flight_.pop_front();
}

// Ample for a reply, even from a runtime that is still warming up.
Seconds Pipeline::brief_time(std::size_t bytes) const {
  return Seconds(0.05) + adapter_.start_up_time() + (4 * adapter_.latency()) +
         (20 * time_alone_ / (replies_alone_ + 1)) + (Seconds(2e-6) * bytes);
}

void Pipeline::ask_alone(Case next, Treatment treatment) {
  const Seconds whole = adapter_.timeout_for(next.request.size());
  const Seconds timeout =
      treatment == Treatment::alone ? whole : std::min(whole, brief_time(next.request.size()));
  adapter_.send(next.request);
  const Clock::time_point began = Clock::now();
  adapter_.flush();
  std::optional<Reply> reply = adapter_.receive(*next.request.operation, timeout);
  const Seconds time = Clock::now() - began;
  patience_.note(next, reply->status, false, time + adapter_.start_up_time());
  const History history{process_began_, ++next_};
  if (ends_process(reply->status)) {
    process_began_ = next_;
  } else {
    time_alone_ += time;
    ++replies_alone_;
  }
  if (reply->status == Status::hung && patience_.expects_hangs()) wary_until_ = next_ + kWaryCases;
  if (reply->status == Status::hung && timeout < whole) reply.reset();
  sink_({std::move(next), std::move(reply), history});
}

// Sends a new process the cases in flight, until one of them ends it. Where one at a time would
// take long, they go in a few batches, and then so do the cases of the batch that it ended on.
Pipeline::Replay Pipeline::replay_flight() {
  // The last cases answered go first, in case the fault needs what they left behind.
  const std::size_t oldest = flight_.front().waiting.position;
  Replay replay{.began_at = oldest - std::min(oldest - process_began_, kLeadIn)};
  std::vector<Request> requests;
  for (const Case& earlier : plan_.get_cases({replay.began_at, oldest})) {
    if (patience_.treatment_of(earlier) == Treatment::pipelined)
      requests.push_back(earlier.request);
  }
  ask_all(adapter_, requests, Wait::in_full);

  requests.clear();
  for (const Slot& slot : flight_) {
    if (slot.adapter != nullptr) requests.push_back(slot.waiting.request);
  }
  const auto step_for = [&](std::size_t suspects) {
    const bool quick = suspects * adapter_.latency() < Seconds(1) + (2 * adapter_.start_up_time());
    return quick ? 1 : (suspects + 7) / 8;
  };
  std::vector<Reply> replies;
  // An adapter that flushes each reply has ended on the first that it owes, so that goes alone.
  for (std::size_t step = step_for(requests.size()), count = 1;
       replies.size() < requests.size() && !replay.fault;) {
    const auto batch = std::span(requests).subspan(
        replies.size(), std::min(count, requests.size() - replies.size()));
    adapter_.start();
    const Clock::time_point began = Clock::now();
    std::ranges::move(ask_all(adapter_, batch, Wait::in_full), std::back_inserter(replies));
    count = step;
    if (!ends_process(replies.back().status)) {
      // The pipe's time is not the adapter's.
      if (const Seconds time = Clock::now() - began; time > Seconds(0.005)) replay.working += time;
    } else if (batch.size() == 1) {
      replay.fault = replies.back();
    } else {
      replies.pop_back();
      step = step_for(batch.size());
      count = 1;
    }
  }
  for (auto reply = replies.begin(); const Slot& slot : flight_) {
    if (reply == replies.end()) break;
    replay.replies.push_back(slot.adapter != nullptr ? std::optional(std::move(*reply++))
                                                     : std::nullopt);
  }
  return replay;
}

// Replies that were still in the adapter's buffer are lost with it, so any case in flight may be
// the cause.
void Pipeline::find_culprit(Reply fault) {
  const bool hung = fault.status == Status::hung;
  const bool alone = flight_.size() - std::ranges::count(flight_, nullptr, &Slot::adapter) == 1;
  for (Adapter* adapter : adapters_) adapter->stop();
  Replay replay = alone ? Replay{} : replay_flight();
  const bool repeated = replay.fault && replay.fault->status == fault.status &&
                        (hung || replay.fault->text == fault.text);
  // It did not hang, but only held its replies back while it worked through slow cases.
  const bool merely_slow = hung && replay.working > adapter_.timeout() / 2;

  if (repeated || merely_slow) {
    process_began_ = replay.began_at;
    next_ = flight_[replay.replies.size() - 1].waiting.position + 1;
    for (std::size_t i = 0; i < replay.replies.size(); ++i) {
      Case& tried = flight_[i].waiting;
      const std::size_t end = tried.position + 1;
      std::optional<Reply>& reply = replay.replies[i];
      if (reply) {
        report(std::move(tried), std::move(*reply), end, repeated);
      } else {
        sink_({.tried = std::move(tried), .sent = false});
      }
    }
    if (replay.fault) process_began_ = next_;
  } else {
    // Alone in flight, or else a fault that needs the lost process's state. It fails all the same.
    adapter_.stop();
    const std::size_t end = std::exchange(next_, flight_.front().waiting.position + 1);
    report(std::move(flight_.front().waiting), std::move(fault), end);
    process_began_ = next_;
  }
  start_over();
  if (merely_slow)
    window_.lower_max_size(static_cast<std::size_t>(replay.replies.size() *
                                                    (adapter_.timeout() / 4 / replay.working)));
}

// Forgets the flight, to send new processes the cases from `position` on.
void Pipeline::restart_at(std::size_t position) {
  for (Adapter* adapter : adapters_) adapter->stop();
  process_began_ = next_ = position;
  start_over();
}

void Pipeline::start_over() {
  flight_.clear();
  bytes_in_flight_ = excess_bytes_ = 0;
  window_.reset();
}

void Pipeline::report(Case tried, Reply reply, std::size_t history_end, bool repeated) {
  patience_.note(tried, reply.status, repeated, adapter_.start_up_time());
  sink_({std::move(tried), std::move(reply), {process_began_, history_end}});
}

}  // namespace wirecheck
