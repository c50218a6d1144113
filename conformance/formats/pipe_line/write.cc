#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "formats/pipe_line/pipe_line.h"
#include "support/split.h"

namespace wirecheck::pipe_line {
namespace {

using carriage::Row;
using carriage::rows_of;

constexpr std::size_t kTimeSize = 19;

enum class Unfit : bool { refused, as_written };

// The right lines for some messages, with whatever a writer was free to do in `actual`.
struct Writing {
  Writing(const Values& arguments, Bytes actual, Unfit unfit) {
    std::map<Bytes, std::uint64_t> counters;
    for (const Row row : rows_of(arguments, kColumnsToWrite)) {
      const Bytes own_time = actual.substr(std::min<std::size_t>(actual.size(), 1), kTimeSize);
      Line line{.time = row[1].empty() ? parse_timestamp(own_time) : std::nullopt,
                .key = row[0],
                .sequence = counters[row[0]],
                .payload = row[2]};
      if (!line.time) {
        const std::uint64_t seconds =
            row[1].empty() ? carriage::kOwnSeconds : carriage::number_in(row[1]);
        line.time = {static_cast<std::int64_t>(seconds)};
      }
      const std::string text = choose(line, actual, unfit);
      if (text.empty()) continue;
      ++counters[row[0]];
      bytes += text;
      if (actual.starts_with(text)) {
        actual.remove_prefix(text.size());
      } else {
        get_text_line(actual);
      }
    }
  }

  // Empty if it is refused.
  std::string choose(const Line& line, Bytes actual, Unfit unfit) {
    Result<std::string> right = encode(line);
    if (actual.empty() || (right && actual.starts_with(*right)))
      return right ? *std::move(right) : "";
    const auto envelope = carriage::sealed(rs::Medium::pipe, line.payload);
    for (const bool seals : {true, false}) {
      Line other = line;
      if (seals && envelope) other.payload = *envelope;
      std::string text = fmt::format("[{} | {} | {}] {}\n", format_timestamp(*line.time), *line.key,
                                     *line.sequence, other.payload);
      if (!actual.starts_with(text) || (unfit == Unfit::refused && !encode(other))) continue;
      if (seals && envelope) carriage::tolerate("with-envelope", verdict);
      if (!encode(other)) carriage::tolerate("unfit-written", verdict);
      return text;
    }
    return right ? *std::move(right) : "";
  }

  std::string bytes;
  Verdict verdict;
};

}  // namespace

Reply answer_write(const Values& arguments) { return {Status::ok, nearest_write(arguments, {""})}; }

RuleId subject_of_write(const Values& arguments) {
  const auto lines = std::ranges::count(answer_write(arguments).fields[0], '\n');
  return lines * kColumnsToWrite == arguments.size() ? RuleId("line.write") : RuleId("line.refuse");
}

Verdict compare_write(const Values& arguments, const Reply& /*expected*/, const Reply& actual) {
  if (actual.status != Status::ok) {
    const bool plain = std::ranges::all_of(rows_of(arguments, kColumnsToWrite), [](Row row) {
      return row[1].empty() && carriage::is_producers_key(row[0]);
    });
    return plain ? Verdict{subject_of_write(arguments)} : Verdict{.tolerances = {"producer-only"}};
  }
  const Writing writing(arguments, actual.fields[0], Unfit::as_written);
  return writing.bytes == actual.fields[0] ? writing.verdict : Verdict{"line.write"};
}

Values nearest_write(const Values& arguments, const Values& actual) {
  return {Writing(arguments, actual[0], Unfit::refused).bytes};
}

// Where the writer chooses a time, no digit before a line's first bar can be relied on.
Values meaning_of_written(const Values& arguments, const Values& results) {
  if (std::ranges::none_of(rows_of(arguments, kColumnsToWrite),
                           [](Row row) { return row[1].empty(); }))
    return results;
  std::string text;
  bool in_time = true;
  for (const char byte : results[0]) {
    in_time = byte == '\n' || (in_time && byte != '|');
    if (!in_time || byte < '0' || byte > '9') text += byte;
  }
  return {text};
}

}  // namespace wirecheck::pipe_line
