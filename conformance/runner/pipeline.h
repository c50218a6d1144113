// Sends a plan's cases ahead of the replies, and still finds the one to blame for a crash.
#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <optional>
#include <vector>

#include "cases/plan.h"
#include "core/judge.h"
#include "runner/adapter.h"
#include "runner/patience.h"
#include "runner/window.h"

namespace wirecheck {

// A case without a reply counts as a crash.
inline Verdict judge_outcome(const Outcome& outcome, const Policy& policy) {
  const Request& request = outcome.tried.request;
  return outcome.reply ? judge(request, *outcome.reply, policy)
                       : Verdict{request.subject(), Harm::crash};
}

class Pipeline {
 public:
  using Sink = std::function<void(const Outcome&)>;

  // Several adapters take turns, a batch each.
  Pipeline(std::vector<Adapter*> adapters, const Plan& plan, Window window, Patience& patience,
           Sink sink)
      : adapters_(std::move(adapters)),
        adapter_(*adapters_[0]),
        plan_(plan),
        window_(window),
        patience_(patience),
        sink_(std::move(sink)) {}

  // Gives the sink one outcome for each case. Once there is `enough`, it sends no more, and a later
  // call carries on.
  void run(const std::function<bool()>& enough = [] { return false; });
  bool is_done() const { return next_ == plan_.size(); }

 private:
  struct Replay {
    std::size_t began_at = 0;
    // One for each slot in flight, up to the one whose fault ended the process.
    std::vector<std::optional<Reply>> replies;
    std::optional<Reply> fault;
    Seconds working{};
  };

  Replay replay_flight();
  void top_up();
  void take_oldest();
  void ask_alone(Case next, Treatment treatment);
  Seconds brief_time(std::size_t bytes) const;
  void restart_at(std::size_t position);
  void start_over();
  void find_culprit(Reply fault);
  void report(Case tried, Reply reply, std::size_t history_end, bool repeated = false);

  std::vector<Adapter*> adapters_;
  // The first, which alone looks into faults.
  Adapter& adapter_;
  const Plan& plan_;
  Window window_;
  Patience& patience_;
  Sink sink_;

  std::size_t next_ = 0, batches_ = 0;
  std::size_t process_began_ = 0;
  // The cases in flight, and those between them that were not sent.
  struct Slot {
    Case waiting;
    // Null if it was not sent.
    Adapter* adapter;
    Clock::time_point sent_at;
    std::size_t size = 0;
  };
  std::deque<Slot> flight_;
  std::size_t bytes_in_flight_ = 0;
  // Of this process's replies, the bytes that their requests cannot account for.
  std::size_t excess_bytes_ = 0;
  // Whether the next case waits to go alone.
  bool draining_ = false;
  // Of the replies to cases that went alone.
  Seconds time_alone_{};
  std::size_t replies_alone_ = 0;

  // Cases before this position go alone, because a hang is likely among them.
  std::size_t wary_until_ = 0;
};

}  // namespace wirecheck
