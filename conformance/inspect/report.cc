#include "inspect/report.h"

#include <algorithm>

#include <fmt/format.h>

#include "inspect/records.h"
#include "inspect/standard_output.h"
#include "support/escape.h"

namespace wirecheck::inspect {
namespace {

constexpr std::size_t kMostPending = 64 << 10;

}  // namespace

void Report::show_record(const auto& record) {
  ++records_;
  for (const Flag& flag : record.flags) count(flag);
  if (json_) {
    put_json(record, pending_);
  } else if (shows_all_ || std::ranges::contains(record.flags, Flag::damage, &Flag::level)) {
    put_text(record, palette_, pending_);
  }
  if (pending_.size() > kMostPending) flush();
}

void Report::show(const RsRecord& record) { show_record(record); }

void Report::show(const MsgRecord& record) { show_record(record); }

void Report::show(const Flag& flag) {
  count(flag);
  remark(flag_line(flag, palette_));
}

void Report::suggest(std::string_view heading, const RsRecord& record) {
  std::string text = fmt::format("{}\n", heading);
  put_text(record, palette_, text);
  remark(text);
}

void Report::remark(const std::string& lines) {
  if (json_) {
    flush();
    progress_.clear();
    std::fputs(lines.c_str(), stderr);
    return;
  }
  pending_ += lines;
  if (pending_.size() > kMostPending) flush();
}

void Report::catch_up(const Input& input, std::uint64_t offset) {
  flush();
  progress_.update([&] {
    const std::string total = input.size() ? " of " + with_commas(*input.size() >> 20) : "";
    return fmt::format("{}{} MiB, {}", with_commas(offset >> 20), total,
                       counted(records_, "record"));
  });
}

bool Report::finish(const std::string& last_words) {
  std::uint64_t damaged = 0;
  std::uint64_t warnings = 0;
  std::string rules;
  for (const auto& [key, tally] : tallies_) {
    const auto& [count, first, records] = tally;
    (first.level == Flag::damage ? damaged : warnings) += count;
    // As text, a lone flag on the last record has just been shown.
    if (count == 1 && !json_ && records == records_) continue;
    rules += fmt::format("  {} x {}, first at byte {} [{}]: {}\n", with_commas(count),
                         first.level_name(), first.offset, first.rule, first.text);
  }
  const std::string totals =
      fmt::format("{}, {}, {}", counted(records_, "record"),
                  damaged == 0 ? "no damage" : "damage in " + counted(damaged, "place"),
                  counted(warnings, "warning"));
  if (lost_byte_count_ > 0)
    rules += counted(lost_byte_count_, "byte") + " could not be recovered\n";
  remark(palette_.bold(totals) + '\n' + rules + last_words);
  flush();
  return damaged != 0;
}

void Report::count(const Flag& flag) {
  const std::pair key(flag.level, flag.rule);
  if (!tallies_.contains(key)) tallies_.emplace(key, Tally{0, flag, records_});
  ++tallies_.at(key).count;
}

void Report::flush() {
  if (pending_.empty()) return;
  if (on_terminal_) progress_.clear();
  write_out(pending_);
  pending_.clear();
}

}  // namespace wirecheck::inspect
