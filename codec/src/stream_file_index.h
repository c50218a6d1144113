// Finds where a record of a given size ends and whether its checksum matches, in amortized constant
// time, wherever its beacons are.
//
// A beacon belongs to a record if its `remaining` agrees with the record's size. A beacon inside a
// payload does not agree, since it counts only to the end of the nested record.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <span>

#include "beacon_schedule.h"
#include "block_cache.h"
#include "range_checksum.h"

namespace wirecheck::stream_file {

// The last `size` bytes of a record, which start at `begin`, with the beacons between them.
struct Extent {
  std::uint64_t begin, size;
  // Can be past the end of the file.
  std::uint64_t end;
  std::optional<BeaconSpan> last_beacon;
};

class FileIndex {
 public:
  FileIndex(Source& source, std::uint64_t start, const BeaconSchedule& schedule);

  BlockCache& get_cache() { return cache_; }

  // Returns the beacon at `offset` if the bytes there have the structure of one.
  std::optional<BeaconSpan> parse_beacon(std::uint64_t offset);
  // Returns the first beacon that starts in [begin, end) and cuts a record, or null.
  const BeaconSpan* find_beacon(std::uint64_t begin, std::uint64_t end);
  // Copies the first of those beacons into `out`, and returns the part of `out` that it filled.
  std::span<BeaconSpan> find_beacons(std::uint64_t begin, std::uint64_t end,
                                     std::span<BeaconSpan> out);
  // Returns the first beacon of a record that has `size` more bytes from `begin` on. Returns null
  // if none starts before `limit`.
  const BeaconSpan* find_agreeing_beacon(std::uint64_t begin, std::uint64_t size,
                                         std::uint64_t limit = UINT64_MAX);

  // Returns whether the next two beacons are where they are due, and both contradict that size.
  // This takes no lookahead, so a false size does not hold up a live pipe.
  bool is_size_contradicted(std::uint64_t begin, std::uint64_t size);

  Extent get_extent(std::uint64_t begin, std::uint64_t size);
  bool is_complete(const Extent& extent) {
    return cache_.get_byte(extent.end - 1) != BlockCache::kEndOfInput;
  }
  // Returns the checksum, with the initial value 0, of all bytes of a complete extent but its CR.
  std::uint16_t compute_checksum(const Extent& extent);
  // The checksum of a payload followed by its own checksum is 0.
  bool has_valid_checksum(const Extent& extent) {
    return compute_checksum(extent) == shift_checksum(kEmptyChecksum, extent.size - 1);
  }
  std::uint16_t compute_raw_checksum(std::uint64_t begin, std::uint64_t end) {
    return checksums_.compute(begin, end);
  }

  // Promises that no later call refers to bytes before `offset`.
  void release(std::uint64_t offset);

 private:
  struct Node {
    BeaconSpan beacon;
    // Memoized for the rest of the record behind this beacon. `last` is null until then.
    const Node* last = nullptr;
    std::uint16_t checksum = 0;
  };

  void index_beacons(std::uint64_t end);
  // Returns the first node at or after `begin`.
  std::deque<Node>::iterator seek_node(std::uint64_t begin);
  Node* find_node(std::uint64_t begin, std::uint64_t size, std::uint64_t limit = UINT64_MAX);
  const Node* resolve_chain(Node* first);

  BlockCache cache_;
  RangeChecksum checksums_{cache_};
  const BeaconSchedule& schedule_;
  // The beacons that cut a record and start before `indexed_end_`: in order, and by their nominal
  // end and offset.
  std::deque<Node> nodes_;
  std::map<std::pair<std::uint64_t, std::uint64_t>, Node*> nodes_by_end_;
  std::uint64_t indexed_end_;
  std::size_t last_seek_index_ = 0;
  // Whether there is a beacon at `due_offset_`, and another one interval later.
  std::uint64_t due_offset_ = 0;
  bool has_due_beacons_ = false;
  std::uint64_t second_nominal_end_ = 0;
};

}  // namespace wirecheck::stream_file
