// Decides what the bytes are where a stream file has no valid record. docs/spec/carriers.md states
// the guarantees under "Recovery".
#pragma once

#include <cstdint>
#include <optional>

#include "stream_file_beacon_repair.h"
#include "stream_file_scanner.h"

namespace wirecheck::stream_file {

// What Recovery::read found at an offset.
struct Recovered {
  // A record with its flaws, or the reason why the bytes are skipped.
  Result<Record> item;
  std::uint64_t end;
};

class Recovery {
 public:
  // `source` must keep the whole BlockCache block of each offset that is passed to this object.
  Recovery(Source& source, std::uint64_t start, BeaconSchedule& schedule)
      : schedule_(schedule), index_(source, start, schedule), scanner_(index_, schedule) {}

  // Reads at `offset`, where a record should start, and adds its beacons to the schedule. `offset`
  // must not decrease between calls. A record's payload is written to `payload`.
  Recovered read(std::uint64_t offset, Buffer& payload);

  // Returns the offset of the first intact record that starts in [begin, end).
  std::optional<std::uint64_t> find_record(std::uint64_t begin, std::uint64_t end);

  // Returns the beacon at `offset` if it has the structure of one that cuts no record.
  std::optional<BeaconSpan> parse_beacon_between_records(std::uint64_t offset);

  // Returns the end of the record whose payload starts with the header at `header_offset`, if a
  // checksum shows one. That record's identity and size are lost.
  std::optional<std::uint64_t> find_end_of_nested_file(std::uint64_t header_offset);

 private:
  Head choose_head(std::uint64_t offset);
  bool ends_inside_beacon(std::uint64_t begin, std::uint64_t end, std::uint64_t file_size);
  Cause get_cause(const Head& head, const Run& first_run);
  std::optional<Extent> get_claimed_extent(const Head& head);
  bool has_checksum(const Extent& extent);
  bool starts_with_nested_file(const Extent& extent, const Run& first_run);
  std::optional<Extent> find_extent_by_checksum(std::uint64_t payload_offset);
  std::optional<Extent> find_extent_without_identity(std::uint64_t offset);
  std::uint64_t get_max_end(const Extent& extent) const;

  Recovered read_corrupt_record(const Head& head, const Extent& claim, Buffer& payload);
  Recovered skip_to(const Run& run, Cause cause, std::uint64_t offset);
  Recovered read_record(const RecordLayout& layout, std::vector<Error> flaws, Buffer& payload);

  BeaconSchedule& schedule_;
  FileIndex index_;
  Scanner scanner_;
  BeaconRepair beacon_repair_{index_, scanner_, schedule_};
};

}  // namespace wirecheck::stream_file
