// wirecheck inspect: shows what real systems wrote, and says what is wrong with it.
#pragma once

#include <string>
#include <vector>

namespace wirecheck::inspect {

struct Options {
  std::string path;
  // One of kind_names(), or empty for a stream file.
  std::string kind;
  // Where to write a sound copy of a stream file, if anywhere.
  std::string repair;
  bool json = false;
};

std::vector<std::string> kind_names();

// Returns the exit status.
int run(const Options& options);

}  // namespace wirecheck::inspect
