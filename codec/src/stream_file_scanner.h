// Finds the intact records of a corrupt stream file, without knowing where any of them starts.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "stream_file_index.h"

namespace wirecheck::stream_file {

// The identity and the size of a record.
struct Head {
  std::uint64_t offset;
  // The beacons that cut it, in order.
  std::vector<BeaconSpan> beacons;
  bool is_complete = false;
  // As far as the file has it.
  bool has_valid_identity = false;
  std::uint64_t payload_offset = 0;
  std::uint32_t payload_size = 0;

  // Returns the offset in the file of the record's byte number `index`, up to its payload.
  std::uint64_t locate(std::uint64_t index) const;
};

struct RecordLayout {
  Head head;
  // The payload and the trailer.
  Extent extent;
  // One beacon among those that is corrupt, and so is not in the index.
  std::optional<BeaconSpan> corrupt_beacon;
  // Whether its `remaining` is right all the same.
  bool is_gap_agreeing = false;
};

// Intact records, headers and beacons that follow each other without a gap. The end of the file
// counts as part of a run, so the last run can be empty.
struct Run {
  std::uint64_t begin, end;
  // Whether it cannot be inside a payload, where a beacon of the outer file would have cut it.
  bool is_top_level = false;
  bool reaches_end_of_file = false;

  bool is_empty() const { return begin == end; }
};

class Scanner {
 public:
  Scanner(FileIndex& index, const BeaconSchedule& schedule) : index_(index), schedule_(schedule) {}

  Head parse_head(std::uint64_t offset, std::vector<BeaconSpan> beacons = {});
  // Parses a head that the beacon `first` cuts, and any later ones, among which can be a corrupt
  // `gap`.
  Head parse_head_around(std::uint64_t offset, const BeaconSpan& first,
                         std::optional<BeaconSpan> gap = {});
  // Returns the head at `offset` if it is valid, and is cut by beacons that agree with its size.
  std::optional<Head> parse_cut_head(std::uint64_t offset);
  // Returns whether the `remaining` of each beacon in `head` agrees with its size.
  static bool do_beacons_agree(const Head& head);

  // Returns the extent of a payload of `size` bytes at `offset`, if its checksum and CR are right.
  std::optional<Extent> verify_payload(std::uint64_t offset, std::uint64_t size);
  std::optional<RecordLayout> verify_record(std::uint64_t offset);
  // Returns whether a run continues or starts at `offset`.
  bool is_record_boundary(std::uint64_t offset);

  // Discards the runs that start at or before `offset`, where a corrupt record starts.
  void start_after(std::uint64_t offset);
  // Returns the first run that starts at or after `offset`, or else the last one that is scanned,
  // which is top-level or reaches the end of the file. Only its `begin` is final.
  Run find_run_from(std::uint64_t offset);
  // Returns the first run that ends after `offset`, is top-level, or reaches the end of the file.
  Run find_run_past(std::uint64_t offset);
  // Returns whether the runs that are scanned so far have a record that starts after `offset`.
  bool has_record_after(std::uint64_t offset) const { return last_record_offset_ > offset; }

 private:
  bool may_start_record(std::uint64_t offset);
  // Returns the header, record or beacon between records that is at `offset`, as a run.
  std::optional<Run> parse_element(std::uint64_t offset);
  // Extends the last run by one element, or finds the next run. Returns false if the last run is
  // top-level or reaches the end of the file, so that no decision needs more lookahead.
  bool scan_next();

  FileIndex& index_;
  const BeaconSchedule& schedule_;
  std::deque<Run> runs_;
  std::uint64_t scan_offset_ = 0;
  std::uint64_t last_record_offset_ = 0;
  // No beacon that cuts a record starts in [beacon_free_begin_, beacon_free_end_).
  std::uint64_t beacon_free_begin_ = 0, beacon_free_end_ = 0;
};

}  // namespace wirecheck::stream_file
