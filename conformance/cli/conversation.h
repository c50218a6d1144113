// Lines on standard input and output, for the commands that another program talks to.
#pragma once

#include <fmt/format.h>

#include <chrono>
#include <optional>
#include <string>

#include "inspect/standard_output.h"
#include "support/system.h"
#include "support/user_error.h"

namespace wirecheck {

class Conversation {
 public:
  // Waking a process can cost more than a short exchange, so each wait begins with `awake`.
  explicit Conversation(std::size_t longest_line, std::chrono::microseconds awake = {})
      : longest_line_(longest_line), awake_(awake) {}

  // What is appended here is sent before the next wait, so one read costs one write.
  std::string& outgoing() { return outgoing_; }

  // Without its LF, and valid until the next call. Nothing at the end of the input.
  std::optional<Bytes> get_line() {
    std::size_t end = begin_;
    while ((end = incoming_.find('\n', end)) == std::string::npos) {
      incoming_.erase(0, begin_);
      begin_ = 0;
      end = incoming_.size();
      if (receive()) continue;
      if (incoming_.empty()) return std::nullopt;
      incoming_ += '\n';
    }
    const Bytes line = Bytes(incoming_).substr(begin_, end - begin_);
    begin_ = end + 1;
    return line;
  }

 private:
  bool receive() {
    inspect::write_out(outgoing_);
    outgoing_.clear();
    if (incoming_.size() > longest_line_)
      throw UserError(fmt::format("a line is over the limit of {} MiB", longest_line_ >> 20));
    if (ended_) return false;
    system::await_awake(stdin, awake_);
    char chunk[1 << 16];
    const std::optional<std::size_t> count = system::read_some(stdin, chunk);
    if (!count) throw UserError("cannot read standard input");
    incoming_.append(chunk, *count);
    ended_ = *count == 0;
    return !ended_;
  }

  std::size_t longest_line_;
  std::chrono::microseconds awake_;
  std::string incoming_, outgoing_;
  std::size_t begin_ = 0;
  bool ended_ = false;
};

}  // namespace wirecheck
