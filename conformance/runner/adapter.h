// An adapter as the runner sees it: requests in, replies out, and a new process when one ends.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/protocol.h"
#include "support/clock.h"

namespace wirecheck {

class Process;

// Lines on standard output that were no reply.
struct StrayLines {
  std::size_t count = 0;
  std::string first;

  void add(std::string_view line, std::size_t more = 1);
};

// This program, as an adapter.
std::vector<std::string> reference_command();

class Adapter {
 public:
  // Starts it and says hello. Throws a UserError if that fails, now or on a later start.
  Adapter(std::vector<std::string> command, Seconds timeout);
  ~Adapter();

  const std::string& name() const { return name_; }
  const std::vector<const Operation*>& operations() const { return offer_.operations; }
  const Offer& offer() const { return offer_; }
  Seconds timeout() const { return timeout_; }
  // The timeout, and as much again for every 2 MiB that the adapter has to work through.
  Seconds timeout_for(std::size_t bytes) const { return timeout_ * (1 + (bytes >> 21)); }
  // How long the latest process took to answer hello.
  Seconds start_up_time() const { return start_up_time_; }
  // The least time that a reply has taken, which is what distance and batching cost. 0 before one.
  Seconds latency() const { return latency_.value_or(Seconds(0)); }
  const StrayLines& stray_lines() const { return stray_lines_; }

  // Queues a request, starting a process if none is running.
  void send(const Request& request);
  // Hands the queued requests to the process.
  void flush();
  // The reply to the oldest request that has none. If it died or hung, the process is gone, and so
  // are the requests behind this one.
  Reply receive(const Operation& operation) { return receive(operation, timeout_); }
  // If it has to wait, it first lets `pause` go by.
  Reply receive(const Operation& operation, Seconds timeout, Seconds pause = {});

  // Lets it go on with requests and replies that do not fit in the pipes. Never blocks.
  void serve();
  // Called whenever this one is about to wait.
  std::function<void()> before_waiting = [] {};

  // Ends its input and lets it exit. Gives what happened if that was not an exit with status 0.
  std::optional<Reply> finish();
  // Kills it, so that the next request meets a fresh process.
  void stop();
  // Unless one is running.
  void start() {
    if (!process_) restart();
  }
  // What it has written to standard error since the last call.
  std::string take_log();
  // Replaces the process now.
  void restart();

 private:
  Offer read_hello();
  // Waits until the process has the reply line to request `answered_`, or a later one, up next.
  // Otherwise gives the fault.
  std::optional<Reply> await_reply(Seconds timeout, Seconds pause = {});
  bool skip_to_reply();
  void count_noise();
  Reply missed_deadline(Seconds timeout);
  Reply lose_process(Status status, std::string text);

  std::vector<std::string> command_;
  Seconds timeout_;
  std::string name_;
  Offer offer_;
  Seconds start_up_time_{};
  std::optional<Seconds> latency_;
  // When each batch that awaits its first reply was sent, with the ID of that.
  std::deque<std::pair<std::uint64_t, Clock::time_point>> batches_;
  StrayLines stray_lines_;
  // The lines since the last reply. Before the first and after the last, they are a launcher's.
  StrayLines noise_;

  std::unique_ptr<Process> process_;
  std::string queued_;
  // The IDs from answered_ up to sent_ await replies.
  std::uint64_t answered_ = 0, sent_ = 0;
  ReplyLine next_{};
};

}  // namespace wirecheck
