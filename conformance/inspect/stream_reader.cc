#include <fmt/format.h>

#include <algorithm>

#include "inspect/readers.h"
#include "inspect/repair.h"
#include "inspect/rs_opener.h"
#include "support/escape.h"

namespace wirecheck::inspect {
namespace {

// The bytes that these errors skip are a readable header or beacon.
constexpr Cause kCausesWithoutLoss[] = {Cause::file_header_field, Cause::file_header_repeated,
                                        Cause::beacon_misplaced, Cause::beacon_disagrees};

Carriage carriage_of(const stream_file::Record& record) {
  const Timestamp time = Timestamp::from_milliseconds(record.time_ms);
  return {
      .key = record.key,
      .shard = record.shard,
      .sequence = record.sequence,
      .time = time.in_range() ? std::optional(time) : std::nullopt,
      .internal = record.key == stream_file::kInternalKey || record.key == stream_file::kCrateKey,
      .hidden = record.hidden};
}

void add_file_flags(const stream_file::Record& record, std::uint64_t end,
                    std::vector<Flag>& flags) {
  for (const Error& flaw : record.flaws) {
    flags.push_back(flag_of(Flag::damage, flaw));
    if (flaw.cause == Cause::record_time) flags.back().text += fmt::format(": {}", record.time_ms);
    if (flaw.cause == Cause::records_ambiguous)
      flags.back().text += fmt::format("; it ends at byte {}", end);
  }
  if (record.hidden) {
    flags.push_back({Flag::warning, record.offset, "file.end-marker",
                     "hidden behind an end marker, so no subscription gets it"});
  }
}

// For damage that made the reader go on at `resumed`.
Flag loss_flag(const Error& error, std::uint64_t resumed, bool at_end) {
  Flag flag = flag_of(Flag::damage, error);
  const std::string span = counted(resumed - error.offset, "byte");
  if (error.cause == Cause::file_header_cut && resumed == 0) {
    flag.text = "the file is empty";
  } else if (error.cause == Cause::file_header_field) {
    return flag;
  } else if (at_end) {
    flag.text += fmt::format("; {} left unread, up to the end at byte {}", span, resumed);
  } else {
    flag.text += fmt::format("; {} passed over, resuming at byte {}", span, resumed);
  }
  return flag;
}

// Whether a tail that is torn from the error's offset on has a beacon in it, or ends at one.
bool is_unsafe_to_append(const Error& error, std::uint64_t end, const stream_file::Reader& reader) {
  if (error.rule() != "file.torn-tail" || !reader.header()) return false;
  const std::uint32_t interval = reader.header()->beacon_interval;
  return end / interval * interval >= error.offset;
}

}  // namespace

void read_stream_file(Input& input, Report& report, Repair* repair) {
  stream_file::Reader reader(input);
  RsOpener opener;
  while (const std::optional<Result<stream_file::Record>> item = reader.next()) {
    if (!*item) {
      const Error& error = item->error();
      const std::uint64_t resumed = reader.offset();
      report.show(loss_flag(error, resumed, input.read(resumed).empty()));
      if (!std::ranges::contains(kCausesWithoutLoss, error.cause))
        report.add_lost_bytes(resumed - error.offset);
      if (is_unsafe_to_append(error, resumed, reader)) {
        report.show(Flag{Flag::warning, error.offset, "file.append",
                         "do not append to this file: the crate would take it for empty, and can "
                         "overwrite its header; make a copy with --repair"});
      }
      continue;
    }
    const stream_file::Record& record = **item;
    RsRecord& opened = opener.open(record.offset, carriage_of(record), record.payload);
    add_file_flags(record, reader.offset(), opened.flags);
    if (std::ranges::contains(record.flaws, Cause::record_checksum, &Error::cause))
      report.add_lost_bytes(reader.offset() - record.offset);
    report.show(opened);
    if (repair != nullptr) repair->add(*reader.header(), record);
  }
}

}  // namespace wirecheck::inspect
