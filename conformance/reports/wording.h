// The phrases that all reports share. Each is one line of printable ASCII.
#pragma once

#include <string>
#include <vector>

#include "core/results.h"

namespace wirecheck {

// "PASS", "FAIL" or "INTERRUPTED".
std::string verdict_word(const Results& results);
// What was checked and how it came out, such as "my-port does not conform: 2 findings".
std::string verdict_sentence(const Results& results);
// "1,200 cases: 1,190 right, 10 failed".
std::string tally_sentence(const Results& results);
// Lines on what was left out, and on the known failures.
std::vector<std::string> remarks(const Results& results);

// "known ", "added " or nothing.
std::string status_of(const Finding& finding);
// "crash", "hang", "lost data" and so on.
std::string kind_of(const Finding& finding);
// The count of cases, with how many were not run and which other rules they break.
std::string extent_of(const Finding& finding);
struct Headline {
  // What it is, in one word for a terminal and in full.
  std::string_view word, label;
  std::string text;
  // Whether it is the project's own text, in which `backticks` mark code, and quotes no adapter.
  bool is_own = true;
};
// The diagnosis if there is one, and otherwise what was seen or what the rule says.
Headline headline_of(const Finding& finding);
// Such text in pieces: prose first, then code and prose in turn.
std::vector<Bytes> split_at_code(Bytes text);
// Where the example came from, and whether it needs earlier requests or is flaky.
std::string origin_of(const Example& example);
// The request as a line to paste, or a note of its size if it is too long for that.
std::string pasteable(const Request& request, std::size_t id = 1);

std::string describe(const Warning& warning);
// A line for each of the first `most` entries, and one for the rest.
std::vector<std::string> describe(std::span<const StaleEntry> entries, const GateResult& gate,
                                  std::size_t most);

// "right", "tolerated", "known" or "failed". The JSON report stores these words.
std::string_view result_of(const VectorResult& vector, const Results& results);
// "writer -> reader".
std::string name_of(const InteropCell& cell);
// "3 of 1,000 messages lost", and the like.
std::string describe(const InteropCell& cell);
// For a narrow grid: "ok", "-" or "3 lost, see 1 2".
std::string cell_text(const InteropCell& cell);

// Any text as such a line, cut off with a note past `most` bytes.
std::string clipped(Bytes text, std::size_t most = 1000);
// For a line that may be a command, of which a part would run something else.
std::string whole_or_left_out(Bytes line);

}  // namespace wirecheck
