#include "runner/adapter.h"

#include <fmt/format.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "formats/registry.h"
#include "runner/process.h"
#include "support/escape.h"
#include "support/progress.h"
#include "support/split.h"
#include "support/user_error.h"

namespace wirecheck {
namespace {

constexpr std::size_t kMostQuoted = 200;

UserError hello_error(const Reply& fault, const StrayLines& stray) {
  std::string message = "no valid hello: " + printable(fault.text);
  if (stray.count > 0) {
    message += fmt::format("\nexpected \"0 ok NAME OPERATION...\", but its first line was {}",
                           quote(stray.first));
  }
  if (!fault.log.empty()) message += "\nits standard error ended with:";
  for (const std::string_view line : split(fault.log, '\n')) message += "\n  | " + printable(line);
  return UserError(message);
}

}  // namespace

std::vector<std::string> reference_command() {
  char path[4096];
  std::size_t size = sizeof path;
  if (uv_exepath(path, &size) != 0)
    throw UserError("cannot find this program, to start the reference");
  return {{path, size}, "adapter"};
}

void StrayLines::add(std::string_view line, std::size_t more) {
  if (count == 0) first = line.substr(0, kMostQuoted);
  count += more;
}

Adapter::Adapter(std::vector<std::string> command, Seconds timeout)
    : command_(std::move(command)), timeout_(timeout) {
  restart();
}

Adapter::~Adapter() = default;

void Adapter::restart() {
  stop();
  const Clock::time_point began = Clock::now();
  process_ = std::make_unique<Process>(command_);
  process_->write(std::string(kHelloRequest) + "\n");
  noise_ = {};
  answered_ = 0;
  sent_ = 1;
  const Offer offered = read_hello();
  if (!offer_.operations.empty() && offered != offer_) {
    throw UserError("the adapter offers other operations after a restart");
  }
  offer_ = offered;
  start_up_time_ = Clock::now() - began;
}

Offer Adapter::read_hello() {
  // Long enough for a runtime that compiles the adapter first.
  const Seconds timeout = Seconds(10) + (3 * timeout_);
  if (const std::optional<Reply> fault = await_reply(timeout)) {
    throw hello_error(*fault, noise_);
  }
  Hello hello = parse_hello(all_operations(), next_);
  name_ = std::move(hello.name);
  process_->drop_line();
  ++answered_;
  return hello.offer;
}

void Adapter::send(const Request& request) {
  start();
  if (queued_.empty()) batches_.emplace_back(sent_, Clock::time_point());
  put_request(sent_++, request, queued_);
  queued_ += '\n';
}

void Adapter::flush() {
  if (queued_.empty()) return;
  batches_.back().second = Clock::now();
  process_->write(std::exchange(queued_, {}));
}

Reply Adapter::receive(const Operation& operation, Seconds timeout, Seconds pause) {
  if (std::optional<Reply> fault = await_reply(timeout, pause)) return std::move(*fault);
  if (!batches_.empty() && batches_.front().first == answered_) {
    latency_ = std::min<Seconds>(latency_.value_or(Seconds::max()),
                                 Clock::now() - batches_.front().second);
    batches_.pop_front();
  }
  if (next_.id != answered_++) {
    return {Status::skipped, {}, "the adapter answered a later request instead"};
  }
  Reply reply = parse_reply(next_, operation);
  process_->drop_line();
  return reply;
}

void Adapter::serve() {
  if (process_) process_->serve();
}

bool Adapter::skip_to_reply() {
  for (std::optional<Bytes> line; (line = process_->peek_line()); process_->drop_line()) {
    const std::optional<ReplyLine> reply =
        answered_ == 0 ? find_hello(all_operations(), *line) : split_reply(*line);
    if (reply && reply->id >= answered_ && reply->id < sent_) {
      next_ = *reply;
      if (noise_.count > 0) count_noise();
      return true;
    }
    (reply && answered_ > 0 ? stray_lines_ : noise_).add(*line);
  }
  return false;
}

void Adapter::count_noise() {
  if (answered_ > 0 && noise_.count > 0) stray_lines_.add(noise_.first, noise_.count);
  noise_ = {};
}

std::optional<Reply> Adapter::await_reply(Seconds timeout, Seconds pause) {
  if (skip_to_reply()) return std::nullopt;
  // A shorter sleep would mostly be the timer's slack.
  if (pause > Seconds(2e-4)) std::this_thread::sleep_for(pause);
  // The time that the runner spent on other things is not the adapter's.
  const Clock::time_point began = Clock::now();
  Progress progress;
  while (true) {
    // Decided before the wait, which then collects whatever came in time.
    const Seconds waited = Clock::now() - began;
    const bool ended = process_->ended();
    before_waiting();
    if (!ended) process_->wait();
    if (skip_to_reply()) return std::nullopt;
    if (ended) return lose_process(Status::died, "the adapter " + process_->how_it_ended());
    if (process_->unfinished_line().size() > offer_.max_reply_size()) {
      return lose_process(Status::died,
                          fmt::format("the adapter wrote a line of over {} MiB, and was stopped",
                                      offer_.max_reply_size() >> 20));
    }
    if (waited > timeout) return missed_deadline(timeout);
    if (waited > Seconds(2)) {
      progress.update([] { return "waiting for the adapter (does it flush each reply?)"; });
    }
  }
}

Reply Adapter::missed_deadline(Seconds timeout) {
  std::string text = fmt::format("no reply within {:g} s", timeout.count());
  // The adapter is still at work, so these lines are its own.
  if (answered_ > 0) count_noise();
  // A reply that is stuck in a buffer comes out when the adapter exits.
  process_->close_input();
  const Clock::time_point deadline = after(std::min(timeout / 4, Seconds(0.25)));
  while (!process_->ended() && Clock::now() < deadline && !skip_to_reply() &&
         process_->unfinished_line().size() < offer_.max_reply_size()) {
    process_->wait();
  }
  if (skip_to_reply()) {
    text += ", but one came when its input closed: flush standard output after each reply";
  } else if (const Bytes line = process_->unfinished_line(); !line.empty()) {
    text += ", only a line without LF: " + std::string(line.substr(0, kMostQuoted));
  }
  return lose_process(Status::hung, text);
}

Reply Adapter::lose_process(Status status, std::string text) {
  Reply fault{status, {}, std::move(text), process_->take_error_tail()};
  stop();
  return fault;
}

std::optional<Reply> Adapter::finish() {
  if (!process_) return std::nullopt;
  process_->close_input();
  const Clock::time_point deadline = after(std::max(timeout_, Seconds(2)));
  while (!process_->has_exited() || !process_->ended()) {
    if (Clock::now() > deadline || process_->unfinished_line().size() > offer_.max_reply_size()) {
      return lose_process(Status::hung, "the adapter did not exit at the end of its input");
    }
    process_->wait();
    skip_to_reply();
  }
  if (const Bytes line = process_->unfinished_line(); split_reply(line)) stray_lines_.add(line);
  if (!process_->exited_cleanly()) {
    return lose_process(Status::died,
                        "at the end of its input the adapter " + process_->how_it_ended());
  }
  stop();
  return std::nullopt;
}

std::string Adapter::take_log() { return process_ ? process_->take_error_tail() : ""; }

void Adapter::stop() {
  process_.reset();
  queued_.clear();
  batches_.clear();
}

}  // namespace wirecheck
