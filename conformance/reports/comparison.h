// An example laid out for reading, with its first difference found.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "core/encoding.h"
#include "core/results.h"

namespace wirecheck {

struct Difference {
  // An index into both answers' parts, which is past the end of an answer that lacks the part.
  std::size_t part;
  // At the start of a character.
  std::size_t offset;
};

struct Comparison {
  Parts input;
  // In interop, what the writer wrote.
  Parts written;
  // Empty unless the status is ok. Rows are sorted if their order means nothing.
  Parts expected;
  Parts actual;
  // Set if both answers are ok. It points inside an encoding where both sides have one.
  std::optional<Difference> difference;
};

enum class Detail : bool { without, with };

// `detail` says whether to keep the parts whose role is Part::Role::detail.
Comparison compare(const Example& example, Detail detail);
Parts lay_out_request(const Request& request, Detail detail);
Parts lay_out_reply(const Operation& operation, const Reply& reply, Detail detail);

// A line of printable ASCII, and the column of the difference in it.
struct Line {
  std::string text;
  std::optional<std::size_t> mark;
};

// label="bytes" for each part. Long parts and long lists are cut down to what is near `difference`.
Line one_line(const Parts& parts, std::optional<Difference> difference = {});

// Describes `passing` in one line: whole if it is short, and otherwise as an edit of `failing`.
std::string describe_passing_request(const Request& failing, const Request& passing);

// An answer as one line: its parts, or "reject" and the like, with what the adapter said.
Line one_line(const Reply& reply, const Parts& parts, std::optional<Difference> difference = {});

}  // namespace wirecheck
