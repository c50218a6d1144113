#include "stream_file_beacon_repair.h"

#include <algorithm>

#include "stream_file_cursor.h"

namespace wirecheck::stream_file {

std::optional<RecordLayout> BeaconRepair::find_layout(const Head& head) {
  const std::uint32_t interval = schedule_.get_interval();
  std::uint64_t due = schedule_.get_next_due(head.offset + 1);
  if (!head.beacons.empty()) {
    // The first of several beacons is the corrupt one if it does not agree with the others.
    const bool is_suspect = due < head.payload_offset && !Scanner::do_beacons_agree(head);
    if (auto layout = is_suspect ? find_gap_size({head, due}) : std::nullopt) return layout;
    due = head.beacons.back().offset + interval;
  }
  if (due < head.payload_offset) return find_gap_size({head, due});

  Prefix prefix{head, due, kEmptyChecksum, std::uint64_t{head.payload_size} + kTrailerSize};
  if (!head.has_valid_identity ||
      index_.is_size_contradicted(head.payload_offset, prefix.remaining))
    return std::nullopt;
  for (std::uint64_t begin = head.payload_offset; prefix.gap_offset - begin < prefix.remaining;
       prefix.gap_offset += interval) {
    if (index_.get_cache().get_byte(prefix.gap_offset) == BlockCache::kEndOfInput) break;
    const std::uint64_t size = prefix.gap_offset - begin;
    prefix.checksum = shift_checksum(prefix.checksum, size) ^
                      index_.compute_raw_checksum(begin, prefix.gap_offset);
    prefix.remaining -= size;
    const BeaconSpan* const beacon =
        index_.find_agreeing_beacon(prefix.gap_offset, prefix.remaining, prefix.gap_offset + 1);
    if (beacon == nullptr) return find_gap_size(prefix);
    if (beacon->offset <= last_followed_beacon_ || beacon->size >= interval) break;
    last_followed_beacon_ = beacon->offset;
    begin = beacon->get_end();
  }
  return std::nullopt;
}

// The gap must resemble a beacon. Otherwise it could join the start of one record to the end of
// another, which no checksum notices if their payloads start alike.
std::optional<RecordLayout> BeaconRepair::find_gap_size(const Prefix& prefix) {
  BlockCache& cache = index_.get_cache();
  const std::uint64_t begin = prefix.gap_offset;
  if (cache.get_byte(begin) == BlockCache::kEndOfInput) return std::nullopt;
  const std::uint64_t next_run = scanner_.find_run_from(begin).begin;
  // No beacon contains a run, but the end of this record's identity can pass for the start of one.
  const std::uint64_t max_end = std::clamp<std::uint64_t>(
      next_run, begin + get_max_beacon_size(schedule_.get_interval()), begin + UINT32_MAX);
  const bool starts_with_cr = cache.get_byte(begin) == kCr;

  // First the size that its own fields give.
  Cursor cursor{&cache, begin};
  const BeaconSpan stated = get_beacon(cursor, schedule_.get_interval()).span;
  const bool has_both_crs =
      starts_with_cr && stated.get_end() <= max_end && cache.get_byte(stated.get_end() - 1) == kCr;
  if (auto layout = verify_around_gap(prefix, stated);
      layout && (layout->is_gap_agreeing || has_both_crs))
    return layout;

  const auto verify_size = [&](std::uint32_t size) -> std::optional<RecordLayout> {
    auto layout = verify_around_gap(prefix, {begin, size});
    return layout && scanner_.is_record_boundary(layout->extent.end) ? layout : std::nullopt;
  };
  // Then the size of the beacon before it.
  if (begin + schedule_.get_last_size() < next_run &&
      scanner_.find_run_from(prefix.head.offset).begin >= prefix.head.payload_offset) {
    if (auto layout = verify_size(schedule_.get_last_size())) return layout;
  }
  // Then each size that puts a CR at both ends.
  for (next_gap_end_ = std::max(next_gap_end_, begin + kEmptyBeaconSize);
       starts_with_cr && next_gap_end_ <= max_end; ++next_gap_end_) {
    if (cache.get_byte(next_gap_end_ - 1) != kCr) continue;
    if (auto layout = verify_size(next_gap_end_ - begin)) return layout;
  }
  return std::nullopt;
}

std::optional<RecordLayout> BeaconRepair::verify_around_gap(const Prefix& prefix,
                                                            const BeaconSpan& gap) {
  const Head& head = prefix.head;
  if (gap.offset < head.payload_offset) {
    const bool is_first = head.beacons.empty() || gap.offset <= head.beacons[0].offset;
    const Head rejoined =
        scanner_.parse_head_around(head.offset, is_first ? gap : head.beacons[0], gap);
    if (!rejoined.has_valid_identity) return std::nullopt;
    const auto extent = scanner_.verify_payload(rejoined.payload_offset, rejoined.payload_size);
    if (!extent) return std::nullopt;
    // The payload belongs to the next record if that is intact and follows a record's CR.
    const std::uint64_t next_run = scanner_.find_run_from(head.offset).begin;
    if (next_run < rejoined.payload_offset && index_.get_cache().get_byte(next_run - 1) == kCr)
      return std::nullopt;
    return RecordLayout{rejoined, *extent, gap, Scanner::do_beacons_agree(rejoined)};
  }
  const Extent rest = index_.get_extent(gap.get_end(), prefix.remaining);
  if (index_.get_cache().get_byte(rest.end - 1) != kCr ||
      index_.compute_checksum(rest) != shift_checksum(prefix.checksum, rest.size - 1))
    return std::nullopt;
  const Extent extent{head.payload_offset, std::uint64_t{head.payload_size} + kTrailerSize,
                      rest.end};
  return RecordLayout{head, extent, gap, gap.remaining == rest.size};
}

}  // namespace wirecheck::stream_file
