// `run`, `fuzz` and `interop`, from options to results.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cases/plan.h"
#include "core/judge.h"
#include "core/results.h"
#include "runner/pipeline.h"
#include "support/clock.h"

namespace wirecheck {

struct CheckOptions {
  // How this program was called, for the commands that rerun a case.
  std::string program = "wirecheck";
  // Whether to leave out the golden vectors, as `fuzz` does.
  bool fuzzing = false;
  std::vector<std::string> adapter_command;

  Selection selection;
  std::vector<std::filesystem::path> vector_paths;
  Policy policy;
  std::vector<std::string> expected_operations;
  // A shell command that starts the adapter of another build, or empty.
  std::string baseline_command;
  std::filesystem::path known_failures;
  bool update_known_failures = false;
  // This run's command line, with --update-known-failures.
  std::vector<std::string> update_command;

  Seconds timeout{10};
  std::size_t window = kDefaultWindow;
  // How many adapters share the search.
  std::size_t jobs = 1;
  std::optional<Seconds> search_time;
  Seconds shrink_time{30};
};

// Throws a UserError if the adapter could not be checked.
Results check(const CheckOptions& options);

// Every writer against every reader. Each word of the adapter's command is NAME=COMMAND here.
// Only a lost or altered message counts here. Whether each side conforms is for `run` to say.
Results interop(const CheckOptions& options);

}  // namespace wirecheck
