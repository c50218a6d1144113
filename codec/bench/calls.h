// Every call that is measured, for the program that times and the one that counts.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace wirecheck::bench {

// Makes the call once for each sample, and returns how many there are.
using Pass = std::function<std::size_t()>;

struct Call {
  // The call and its samples, such as "rs.open.owning/ascii/1024/3".
  std::string name;
  // Makes the samples, which takes too long to do for calls that are not selected.
  std::function<Pass()> prepare;
};

std::vector<Call> all_calls();

}  // namespace wirecheck::bench
