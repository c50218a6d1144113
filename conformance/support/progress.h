#pragma once

#include <chrono>
#include <cstdio>
#include <string>

#include "support/clock.h"
#include "support/system.h"

namespace wirecheck {

// One line on standard error that rewrites itself. Silent unless that is a terminal.
class Progress {
 public:
  Progress() = default;
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  // Calls `describe` for the line's text only when an update is due.
  void update(const auto& describe) {
    if (!on_terminal_ || Clock::now() < due_) return;
    due_ = Clock::now() + kPeriod;
    shown_ = true;
    std::fputs(("\r" + std::string(describe()) + "\x1b[K").c_str(), stderr);
  }

  void clear() {
    if (shown_) std::fputs("\r\x1b[K", stderr);
    shown_ = false;
  }

 private:
  static constexpr std::chrono::milliseconds kPeriod{200};

  bool on_terminal_ = system::is_terminal(stderr);
  bool shown_ = false;
  Clock::time_point due_ = Clock::now() + kPeriod;
};

}  // namespace wirecheck
