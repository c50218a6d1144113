// All that a check found. Every report is a pure function of this.
//
// Strings are raw, as the adapter or the user gave them: a report escapes each as it renders it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/operation.h"

namespace wirecheck {

struct Example {
  // The case that it is, or that it was shrunk from.
  std::string id;
  // What a fresh process must be sent first for the fault to show.
  std::vector<Request> earlier;
  Request request;
  // A request that differs little from `request`, and that the implementation answered correctly.
  std::optional<Request> nearest_passing;
  Reply expected;
  // Fits the results of `answered_by`.
  Reply actual;
  // The request's own operation, except in interop, where it is the reader's.
  const Operation* answered_by = nullptr;
  // In interop, what the writer wrote.
  std::optional<Reply> written;
  bool writers_fault = false;
  // The mistake that the vector is aimed at, if no other vector fails with it.
  std::string catches;
  // The size of the request before shrinking, or 0 if it is unchanged.
  std::size_t shrunk_from = 0;
  bool flaky = false;
  // Whether it was seen to fail in a fresh process.
  bool repeats = false;
  // A command, as words.
  std::vector<std::string> rerun;
};

// How a failure stands with the list of known failures.
enum class Standing : std::uint8_t {
  unlisted,
  // Listed, but as failing in another way.
  changed,
  listed,
};

// The failures that one mistake accounts for, as far as the evidence shows.
struct Finding {
  Harm harm = Harm::lost_data;
  // The rule that the example breaks.
  std::string rule;
  // Set if the answer is a tolerated one that --strict or --deny refuses.
  std::string denied_tolerance;
  // As far as experiments have shown, in printable words.
  std::string when, effect;
  // Whether a request meets a condition that `when` states, if it states any.
  std::function<bool(const Request&)> meets;
  // The well-known mistake that those point to.
  std::string hint_id;
  std::string hint;
  // Whether the list of known failures excuses it.
  bool known = false;
  // Whether it does so only since this run's update.
  bool added = false;
  // The failed cases, by the rule that each breaks.
  std::map<std::string, std::size_t> cases_by_rule;
  // How many of those were given up on, and how many are listed as failing in another way.
  std::size_t not_run = 0;
  std::size_t changed = 0;
  // A fault of the adapter as a whole has no example, but a description and perhaps a log.
  std::optional<Example> example;
  std::string description;
  std::string log;

  bool is_news() const { return !known || added; }
  std::size_t cases() const {
    std::size_t total = 0;
    for (const auto& [broken, count] : cases_by_rule) total += count;
    return total;
  }
};

// An adapter that started once has failed if it will not start again. What was found before counts.
inline Finding failed_restart(const std::exception& error) {
  return {.harm = Harm::crash,
          .rule = "protocol.exit",
          .description = "the adapter ended, and could not be started again",
          .log = error.what()};
}

struct Warning {
  std::string tolerance;
  std::size_t cases = 0;
  std::string first_case;
};

struct VectorResult {
  std::string id;
  std::string rule;
  std::vector<std::string> tolerances;
  // An index into Results::findings, if it failed.
  std::optional<std::size_t> finding;
  bool crashed = false;
  // Whether it failed without a finding, because it is no worse than in the baseline.
  bool is_expected_failure = false;
};

struct Tally {
  std::size_t right = 0;
  std::size_t tolerated = 0;
  std::size_t failed = 0;
  // Failed, but listed as known.
  std::size_t known = 0;

  std::size_t total() const { return right + tolerated + failed + known; }
};

// An entry of the known failures that no longer holds, and so fails the run.
struct StaleEntry {
  std::size_t line = 0;
  std::string text;
  // Whether cases of it now pass.
  bool fixed = false;
  // "matches no case", and the like.
  std::string why;
};

struct GateResult {
  std::string path;
  // What would bring it up to date, as words.
  std::vector<std::string> update_command;
  std::vector<StaleEntry> stale;
  // Counts of cases: listed but passing, failing but not listed, listed as failing in another way,
  // and excused as flaky.
  std::size_t fixed = 0, added = 0, changed = 0, flaky = 0;
  // Vectors that pass although a flaky entry would excuse them.
  std::size_t needlessly_excused = 0;
  // Whether this run rewrote the file, so that every failure of a case is now listed.
  bool updated = false;
  std::vector<StaleEntry> removed;
  // Why an update could not.
  std::string error;
};

// The counts of cases from a comparison with the adapter of another build.
struct BaselineResult {
  // False if every case passed, so that the baseline got none.
  bool was_run = false;
  std::size_t better_count = 0, worse_count = 0;
  // Cases that fail with the same severity, but with another reply.
  std::size_t changed_count = 0;
  std::string first_changed_case;
  // Cases that do not pass, and that the baseline does not offer.
  std::size_t not_offered_count = 0;
};

// What one reader makes of what one writer writes.
struct InteropCell {
  std::string writer;
  std::string reader;
  // 0 if the two have no operations in common.
  std::size_t messages = 0;
  std::size_t lost = 0;
  // Indexes into Results::findings.
  std::vector<std::size_t> findings;
};

enum class Command : std::uint8_t { run, fuzz, interop };

constexpr std::string_view name_of(Command command) {
  return command == Command::run ? "run" : command == Command::fuzz ? "fuzz" : "interop";
}

struct Results {
  Command command = Command::run;
  // The name from hello, and the command that starts the adapter. Empty in interop.
  std::string adapter;
  std::vector<std::string> adapter_command;
  std::vector<std::string> operations;
  std::vector<std::string> operations_left_out;
  // Whether it offers a format that has carriers, but none of their operations.
  bool lacks_carriers = false;
  std::uint64_t seed = 0;
  // Whether --only, --skip or --shard left cases out.
  bool partial = false;
  std::vector<std::string> skipped;
  // Whether the adapter takes them.
  bool large_requests = true;
  bool interrupted = false;
  double seconds = 0;

  Tally tally;
  // The generated cases alone, by operation.
  std::map<std::string, Tally> generated;
  std::vector<VectorResult> vectors;
  // New before known, then the most harmful first.
  std::vector<Finding> findings;
  std::vector<Warning> warnings;
  std::optional<GateResult> gate;
  std::optional<BaselineResult> baseline;
  // In interop: the implementations, and the cells in rows of one writer each.
  std::vector<std::string> implementations;
  std::vector<InteropCell> grid;

  // Whether anything found fails the run.
  bool has_failures() const {
    return !std::ranges::all_of(findings, &Finding::known) || (gate && !gate->stale.empty());
  }
  bool is_unfinished() const { return interrupted || (gate && !gate->error.empty()); }
  template <class T>
  // NOLINTNEXTLINE(performance-unnecessary-value-param): so that literals of any size are one type.
  T by_status(T conforms, T does_not, T unchecked) const {
    return has_failures() ? does_not : is_unfinished() ? unchecked : conforms;
  }
  int exit_status() const { return by_status(0, 1, 2); }
};

}  // namespace wirecheck
