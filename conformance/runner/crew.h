// The adapters of a search, one for each job.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "runner/adapter.h"
#include "support/user_error.h"

namespace wirecheck {

class Crew {
 public:
  Crew(std::size_t jobs, const std::vector<std::string>& command, Seconds timeout) {
    for (std::size_t i = 0; i < jobs; ++i) {
      Adapter& adapter = owned_.emplace_back(command, timeout);
      if (adapter.offer() != owned_[0].offer())
        throw UserError("the adapter offers other operations in another job");
      all.push_back(&adapter);
      adapter.before_waiting = [this, &adapter] {
        for (Adapter* other : all) {
          if (other != &adapter) other->serve();
        }
      };
    }
  }
  Crew(const Crew&) = delete;

  // Ends them all, and gives what the first did wrong in that.
  std::optional<Reply> finish() const {
    std::optional<Reply> first;
    for (Adapter* adapter : all) {
      if (std::optional<Reply> fault = adapter->finish(); !first) first = std::move(fault);
    }
    return first;
  }

  void stop() const {
    for (Adapter* adapter : all) adapter->stop();
  }

  StrayLines stray_lines() const {
    StrayLines stray;
    for (const Adapter* adapter : all)
      stray.add(adapter->stray_lines().first, adapter->stray_lines().count);
    return stray;
  }

  std::vector<Adapter*> all;

 private:
  std::deque<Adapter> owned_;
};

}  // namespace wirecheck
