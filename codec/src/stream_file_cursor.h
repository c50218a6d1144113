// The fields of a stream file, and the beacons that cut into them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "beacon_schedule.h"
#include "wirecheck/source.h"
#include "wirecheck/stream_file.h"
#include "wirecheck/stream_key.h"
#include "wirecheck/timestamp.h"

namespace wirecheck::stream_file {

inline constexpr char kCr = '\r';
// A head is a record's identity and size.
inline constexpr int kMinHeadSize = 29;
inline constexpr std::uint64_t kMaxHeadSize = kMinHeadSize + kMaxStreamKeySize;
// From the start of an identity whose key is empty.
inline constexpr int kTimeOffset = 17;
// The checksum and the CR.
inline constexpr int kTrailerSize = 3;

constexpr bool is_time(std::uint64_t milliseconds) {
  return Timestamp::from_milliseconds(milliseconds).in_range();
}

// Reads the file's bytes as they lie. A cursor that has stopped gives nothing more, so a caller
// can read several fields and check once.
struct Cursor {
  Source* source;
  std::uint64_t offset;
  bool stopped = false;

  template <class Take>
  void get(std::uint64_t size, const Take& take) {
    if (stopped) return;
    const std::uint64_t found = source->each_piece(offset, size, take);
    offset += found;
    stopped = found < size;
  }
};

template <class Number>
Number get_number(auto& cursor) {
  Number number = 0;
  cursor.get(sizeof(Number), [&](Bytes piece) {
    for (const char byte : piece) number = number << 8 | static_cast<std::uint8_t>(byte);
  });
  return number;
}

std::string get_string(auto& cursor) {
  std::string text;
  cursor.get(get_number<std::uint8_t>(cursor), [&](Bytes piece) { text += piece; });
  return text;
}

// Returns the next `size` bytes, copied to `out`. They must exist.
Bytes copy_bytes(auto& cursor, std::uint64_t size, Buffer& out) {
  char* const start = out.reset(size);
  char* end = start;
  cursor.get(size, [&](Bytes piece) { end += piece.copy(end, piece.size()); });
  return {start, end};
}

// A record with only its identity, and the flaws of that.
Record get_identity(auto& cursor) {
  Record record{.offset = cursor.offset};
  record.key = get_string(cursor);
  record.shard = get_number<std::uint64_t>(cursor);
  record.sequence = get_number<std::uint64_t>(cursor);
  record.time_ms = get_number<std::uint64_t>(cursor);
  if (!is_stream_key(record.key)) record.flaws.push_back({Cause::record_key, record.offset});
  if (!is_time(record.time_ms)) record.flaws.push_back({Cause::record_time, record.offset});
  return record;
}

struct Beacon {
  BeaconSpan span;
  bool well_formed = false;
};

// Never leaves the cursor past the next beacon, however many markers this one claims.
inline Beacon get_beacon(Cursor& cursor, std::uint32_t interval) {
  Beacon beacon{{cursor.offset}};
  const std::uint64_t next = cursor.offset + interval;
  bool is_valid = get_number<std::uint8_t>(cursor) == kCr;
  beacon.span.remaining = get_number<std::uint32_t>(cursor);
  for (int left = get_number<std::uint8_t>(cursor); left > 0 && cursor.offset < next; --left) {
    is_valid &= get_identity(cursor).flaws.empty();
    get_number<std::uint16_t>(cursor);  // The running checksum, which appending leaves wrong.
  }
  is_valid &= get_number<std::uint8_t>(cursor) == kCr;
  beacon.well_formed = is_valid && cursor.offset < next;
  if (cursor.offset >= next) cursor = {cursor.source, next};
  beacon.span.size = cursor.offset - beacon.span.offset;
  return beacon;
}

// Reads the bytes of one record, and skips a beacon wherever one is due. It stops at a beacon that
// is malformed, or that contradicts the record's size or an earlier beacon.
class RecordCursor : public Cursor {
 public:
  RecordCursor(Source& file, std::uint64_t start, const BeaconSchedule& schedule)
      : Cursor{&file, start}, schedule_(schedule), due_offset_(schedule.get_next_due(start)) {}

  template <class Take>
  void get(std::uint64_t size, const Take& take) {
    while (size > 0 && !stopped) {
      if (offset == due_offset_) skip_beacon();
      const std::uint64_t count = std::min(size, due_offset_ - offset);
      Cursor::get(count, take);
      read_count_ += count;
      size -= count;
    }
  }

  // States how many bytes the record has left, according to its size or to a beacon.
  void expect(std::uint64_t remaining) {
    const std::uint64_t size = read_count_ + remaining;
    stopped |= record_size_.value_or(size) != size;
    record_size_ = size;
  }

  // Returns the schedule, with the beacons that were skipped.
  const BeaconSchedule& get_schedule() const { return schedule_; }

 private:
  void skip_beacon() {
    const Beacon beacon = get_beacon(*this, schedule_.get_interval());
    stopped |= !beacon.well_formed;
    expect(beacon.span.remaining);
    schedule_.add_beacon(beacon.span);
    due_offset_ += schedule_.get_interval();
  }

  BeaconSchedule schedule_;
  std::uint64_t due_offset_;
  // These count the record's own bytes, without beacons.
  std::uint64_t read_count_ = 0;
  std::optional<std::uint64_t> record_size_;
};

}  // namespace wirecheck::stream_file
