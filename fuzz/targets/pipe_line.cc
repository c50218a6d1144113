// A line that is written reads back the same, and the writer refuses a line that was read only for
// a lack of key or payload. A line's number follows from the last line of its stream.
//
// The input is tried as lines to read, and as the fields of one line to write.
#include "wirecheck/pipe_line.h"

#include <vector>

#include "cases/fields.h"
#include "harness/harness.h"
#include "wirecheck/rs_layout.h"
#include "wirecheck/text.h"

namespace wirecheck::fuzzing {
namespace {

using pipe_line::Line;

// Says whether it could be written.
bool check_write(const Line& line) {
  const Result<std::string> text = pipe_line::encode(line);
  if (!text) {
    FUZZ_CHECK(text.error().rule() == "line.refuse" && text.error().offset <= line.payload.size());
    return false;
  }
  FUZZ_CHECK(text->find('\n') == text->size() - 1);
  const Result<Line> read = pipe_line::decode(Bytes(*text).substr(0, text->size() - 1));
  FUZZ_CHECK(read && *read == line);
  return true;
}

std::uint64_t expected_number(const Line& line, const std::vector<Line>& earlier) {
  if (line.sequence) return *line.sequence;
  std::uint64_t number = 0;
  for (const Line& other : earlier) {
    const bool same_stream = other.key.value_or("broadcast") == line.key.value_or("broadcast") &&
                             other.shard.value_or(0) == line.shard.value_or(0);
    if (same_stream) number = other.sequence.value_or(number + 1);
  }
  return number;
}

void check_lines(Bytes input) {
  constexpr std::size_t kMostLines = 6;
  pipe_line::Numbering numbering;
  std::vector<Line> earlier;
  for (std::size_t count = 0; count < kMostLines && !input.empty(); ++count) {
    Bytes text = rs::get_line(input);
    if (text.ends_with('\n')) text.remove_suffix(1);
    const Result<Line> line = pipe_line::decode(text);
    if (!line) {
      FUZZ_CHECK(line.error().offset < text.size() && !line.error().description().empty());
      continue;
    }
    FUZZ_CHECK(text.ends_with(line->payload));
    FUZZ_CHECK(check_write(*line) == (line->key && !trim(line->payload).empty()));
    FUZZ_CHECK(numbering.next(*line) == expected_number(*line, earlier));
    earlier.push_back(*line);
  }
}

Line line_from(Fields fields) {
  const std::uint64_t present = fields.get_number();
  Line line;
  if ((present & 1) != 0) line.key = fields.get_bytes();
  if ((present & 2) != 0) line.sequence = fields.get_number();
  if ((present & 4) != 0) line.shard = fields.get_number();
  if ((present & 8) != 0) {
    line.time = Timestamp{static_cast<std::int64_t>(fields.get_number()),
                          static_cast<std::uint32_t>(fields.get_number())};
  }
  line.payload = fields.rest();
  return line;
}

}  // namespace

void check_input(Bytes input) {
  check_lines(input);
  check_write(line_from(Fields(input)));
}

}  // namespace wirecheck::fuzzing
