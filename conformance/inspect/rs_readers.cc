#include <fmt/format.h>

#include "formats/pipe_line/pipe_line.h"
#include "inspect/readers.h"
#include "inspect/rs_opener.h"
#include "support/escape.h"
#include "wirecheck/pipe_line.h"
#include "wirecheck/rs_layout.h"
#include "wirecheck/text.h"

namespace wirecheck::inspect {
namespace {

// Takes the line at `offset`, without its LF, and moves past it.
bool get_line(Input& input, std::uint64_t& offset, std::string& line) {
  line.clear();
  while (true) {
    input.release(offset);
    const Bytes piece = input.read(offset);
    if (piece.empty()) return !line.empty();
    const Bytes part = piece.substr(0, piece.find('\n'));
    input.check_size(offset - line.size(), line.size() + part.size());
    line += part;
    offset += part.size();
    if (part.size() < piece.size()) {
      ++offset;
      return true;
    }
  }
}

Flag bad_line_flag(const Error& error, std::uint64_t start, std::uint64_t number, Bytes text) {
  Flag flag = flag_of(Flag::damage, error, start);
  flag.rule = pipe_line::rule_of_bad_line(text, error);
  if (flag.rule == "line.time") {
    const Bytes time = trim(text.substr(1, text.find_first_of("|]") - 1));
    const bool zoned = time.ends_with('Z') && parse_timestamp(time.substr(0, time.size() - 1));
    flag.text = zoned ? "drop the Z from its timestamp"
                      : "its timestamp is not a real YYYY-MM-DDTHH:MM:SS, without an offset";
  }
  flag.text = fmt::format("line {} would abort the crate: {}: {}", number, flag.text, quote(text));
  return flag;
}

// What saving a capture as text did to a bare line. An envelope has a flag of its own.
std::string_view splitting_surprise(Bytes text, const pipe_line::Line& line) {
  if (rs::announced_form(line.payload) != rs::Form::bare) return "";
  if (trim(text).empty()) return "a blank line is a message too, and goes to every subscription";
  if (text.ends_with('\r')) return "the CR of a CRLF line ending stays in the payload";
  if (text.contains("\r[")) return "a CR alone ends no line, so lines may have merged";
  return "";
}

}  // namespace

void read_pipe_lines(Input& input, Report& report) {
  pipe_line::Numbering numbering;
  RsOpener opener;
  std::string text;
  std::uint64_t end = 0;
  for (std::uint64_t number = 1, start = 0; get_line(input, end, text); ++number, start = end) {
    const Result<pipe_line::Line> line = pipe_line::decode(text);
    if (!line) {
      report.show(bad_line_flag(line.error(), start, number, text));
      continue;
    }
    const Carriage carriage{.line = number,
                            .key = line->key.value_or(pipe_line::kBroadcastKey),
                            .shard = line->shard.value_or(0),
                            .sequence = numbering.next(*line),
                            .time = line->time,
                            .broadcast = !line->key};
    RsRecord& opened = opener.open(start, carriage, line->payload);
    if (const std::string_view surprise = splitting_surprise(text, *line); !surprise.empty()) {
      opened.flags.push_back({Flag::warning, start, "line.split", std::string(surprise)});
    }
    report.show(opened);
  }
}

void read_rs_record(Input& input, Report& report) {
  const std::string record = input.copy(0);
  RsOpener opener;
  report.show(opener.open(0, {}, record));
  if (const RsRecord* const meant = opener.open_without_stray_ending(record))
    report.suggest("Without that ending it holds:", *meant);
}

}  // namespace wirecheck::inspect
