#include "wirecheck/stream_file.h"

#include <algorithm>

#include "stream_file_cursor.h"
#include "stream_file_header.h"
#include "stream_file_recovery.h"
#include "wirecheck/text.h"

namespace wirecheck::stream_file {

struct Reader::State {
  BeaconSchedule schedule{0, kUnknownInterval};
  // Created at the first corruption.
  std::optional<Recovery> recovery;
  // A false size has made read_valid_record read up to here. Recovery reads the records before this
  // offset, so that many false sizes do not each read the same bytes again.
  std::uint64_t rejected_end = 0;
  bool is_past_end_marker = false;
  Buffer payload;
};

Reader::Reader(Source& source) : source_(source), state_(std::make_unique<State>()) {}
Reader::Reader(Reader&&) noexcept = default;
Reader::~Reader() = default;

std::optional<Result<Record>> Reader::next() {
  std::optional<Result<Record>> item = read_item();
  if (header_) header_->beacon_interval = state_->schedule.get_interval();
  if (item && (!*item || !(*item)->flaws.empty())) state_->schedule.is_reliable = false;
  return item;
}

std::optional<Result<Record>> Reader::read_item() {
  if (finished_) return std::nullopt;
  if (!header_) {
    if (const std::optional<Error> error = read_header()) return *error;
  }
  source_.release(offset_ / BlockCache::kBlockSize * BlockCache::kBlockSize);
  BeaconSchedule& schedule = state_->schedule;
  if (schedule.is_due(offset_)) {
    Cursor cursor{&source_, offset_};
    const Beacon beacon = get_beacon(cursor, schedule.get_interval());
    if (!beacon.well_formed) return read_without_due_beacon(/*is_truncated=*/cursor.stopped);
    offset_ = cursor.offset;
    schedule.add_beacon(beacon.span);
    if (beacon.span.remaining != 0) return Error{Cause::beacon_disagrees, beacon.span.offset};
  }
  if (source_.read(offset_).empty()) return std::nullopt;
  if (std::optional<Record> record = read_valid_record()) return mark_hidden(*std::move(record));
  return recover();
}

std::optional<Error> Reader::read_header() {
  const ParsedHeader parsed = parse_header(source_, 0);
  offset_ = parsed.size;
  std::optional<std::uint64_t> record_offset;
  if (!parsed.has_magic || !parsed.has_exact_padding) {
    // Bytes may have been deleted from it.
    record_offset = state_->recovery.emplace(source_, 0, state_->schedule).find_record(0, offset_);
  }
  finished_ = parsed.size < kHeaderSize && !record_offset;
  if (finished_) return Error{parsed.has_magic ? Cause::file_header_cut : Cause::file_magic, 0};
  if (!parsed.has_magic || !parsed.has_interval || record_offset) {
    offset_ = record_offset.value_or(offset_);
    header_ = Header{};
    return Error{parsed.has_magic ? Cause::file_header_layout : Cause::file_magic, 0};
  }
  header_ = parsed.header;
  state_->schedule = {0, parsed.header.beacon_interval};
  if (is_utf8(header_->name) && is_time(header_->created_ms)) return std::nullopt;
  return Error{Cause::file_header_field, 0};
}

// The fast path, for a record whose beacons are where they are due.
std::optional<Record> Reader::read_valid_record() {
  if (offset_ < state_->rejected_end) return std::nullopt;
  RecordCursor cursor(source_, offset_, state_->schedule);
  Record record = get_identity(cursor);
  if (!record.flaws.empty()) return std::nullopt;
  const auto size = get_number<std::uint32_t>(cursor);
  RecordCursor at_payload = cursor;
  cursor.expect(std::uint64_t{size} + kTrailerSize);
  // The payload is copied only once it is known to be there.
  std::uint16_t sum = kEmptyChecksum;
  cursor.get(size, [&](Bytes piece) { sum = checksum(piece, sum); });
  if (get_number<std::uint16_t>(cursor) != sum || get_number<char>(cursor) != kCr ||
      cursor.stopped) {
    state_->rejected_end = cursor.offset;
    return std::nullopt;
  }
  record.payload = copy_bytes(at_payload, size, state_->payload);
  state_->schedule = cursor.get_schedule();
  offset_ = cursor.offset;
  return record;
}

std::optional<Result<Record>> Reader::read_without_due_beacon(bool is_truncated) {
  const std::uint64_t start = offset_;
  const bool was_reliable = state_->schedule.is_reliable;
  finished_ = source_.read(start).empty();
  if (finished_) {
    if (!was_reliable) return std::nullopt;
    return Error{Cause::beacon_cut, start};
  }
  std::optional<Result<Record>> item = recover();
  if (!item || *item || item->error().offset != start ||
      item->error().cause == Cause::records_ambiguous ||
      item->error().cause == Cause::file_header_repeated || !was_reliable)
    return item;
  const bool is_at_end = source_.read(offset_).empty();
  return Error{is_truncated && is_at_end ? Cause::beacon_cut : Cause::beacon_malformed, start};
}

std::optional<Result<Record>> Reader::recover() {
  const std::uint64_t start = offset_;
  BeaconSchedule& schedule = state_->schedule;
  if (!state_->recovery) state_->recovery.emplace(source_, start, schedule);
  if (const std::optional<Header> header = parse_exact_header(source_, start)) {
    if (const auto end = schedule.is_reliable ? std::nullopt
                                              : state_->recovery->find_end_of_nested_file(start)) {
      offset_ = *end;
      return Error{Cause::record_length, start};
    }
    schedule = {start, header->beacon_interval};
    offset_ += kHeaderSize;
    return Error{Cause::file_header_repeated, start};
  }
  if (const std::optional<BeaconSpan> beacon =
          state_->recovery->parse_beacon_between_records(start)) {
    const bool was_reliable = schedule.is_reliable;
    schedule.add_beacon(*beacon);
    offset_ = beacon->get_end();
    return was_reliable ? Error{Cause::beacon_misplaced, start} : read_item();
  }
  Recovered recovered = state_->recovery->read(start, state_->payload);
  offset_ = recovered.end;
  if (!recovered.item) return recovered.item;
  return mark_hidden(*std::move(recovered.item));
}

Record Reader::mark_hidden(Record record) {
  record.hidden = state_->is_past_end_marker;
  state_->is_past_end_marker |= record.is_end_marker();
  return record;
}

}  // namespace wirecheck::stream_file
