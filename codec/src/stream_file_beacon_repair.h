// Reads a record that is intact except for one of the beacons that cut it.
#pragma once

#include <optional>

#include "stream_file_scanner.h"

namespace wirecheck::stream_file {

// The corrupt beacon is a *gap* in the record. It starts where a beacon is due, and its size has to
// be searched for.
class BeaconRepair {
 public:
  BeaconRepair(FileIndex& index, Scanner& scanner, const BeaconSchedule& schedule)
      : index_(index), scanner_(scanner), schedule_(schedule) {}

  // The offset of `head` must increase between calls.
  std::optional<RecordLayout> find_layout(const Head& head);

 private:
  // A record as far as its gap.
  struct Prefix {
    const Head& head;
    std::uint64_t gap_offset;
    // If the gap is behind the head: the checksum before it, and how many bytes follow it.
    std::uint16_t checksum = kEmptyChecksum;
    std::uint64_t remaining = 0;
  };

  std::optional<RecordLayout> find_gap_size(const Prefix& prefix);
  std::optional<RecordLayout> verify_around_gap(const Prefix& prefix, const BeaconSpan& gap);

  FileIndex& index_;
  Scanner& scanner_;
  const BeaconSchedule& schedule_;
  // Neither search goes over the same bytes twice, which keeps them linear.
  std::uint64_t last_followed_beacon_ = 0, next_gap_end_ = 0;
};

}  // namespace wirecheck::stream_file
