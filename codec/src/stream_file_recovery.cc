#include "stream_file_recovery.h"

#include <algorithm>
#include <span>

#include "stream_file_cursor.h"
#include "stream_file_header.h"

namespace wirecheck::stream_file {
namespace {

// A checksum matches at a wrong end once in 65,536 tries, so only this many ends are tried.
constexpr int kMaxEndCandidates = 16;

// Reads the bytes of one record, and skips the beacons that its layout names.
struct LayoutCursor {
  Cursor file;
  std::span<const BeaconSpan> beacons;
  std::uint64_t& offset = file.offset;

  void get(std::uint64_t size, const auto& consume) {
    for (; !beacons.empty() && beacons.front().offset < offset + size;
         beacons = beacons.subspan(1)) {
      size -= beacons.front().offset - offset;
      file.get(beacons.front().offset - offset, consume);
      offset += beacons.front().size;
    }
    file.get(size, consume);
  }
};

}  // namespace

// The explanations are tried in order of their evidence: a checksum first, and a size alone last.
Recovered Recovery::read(std::uint64_t offset, Buffer& payload) {
  index_.release(offset);
  if (const auto layout = scanner_.verify_record(offset)) return read_record(*layout, {}, payload);

  scanner_.start_after(offset);
  const Head head = choose_head(offset);
  const Run first_run = scanner_.find_run_from(offset);
  // A corrupt key size can lead to the size and the payload of a later record.
  const bool has_payload =
      head.is_complete && (head.has_valid_identity || first_run.begin >= head.payload_offset);
  std::optional<Extent> claim;
  if (has_payload) {
    if (const auto extent = scanner_.verify_payload(head.payload_offset, head.payload_size))
      return read_record({head, *extent}, {}, payload);
    claim = get_claimed_extent(head);
  }
  const bool is_truncated =
      first_run.is_empty() &&
      ends_inside_beacon(offset, claim ? get_max_end(*claim) : head.payload_offset, first_run.end);
  // The usual case of a corrupt payload needs no further lookahead.
  if (claim && !is_truncated && first_run.begin == claim->end && get_max_end(*claim) == claim->end)
    return read_corrupt_record(head, *claim, payload);

  if (const auto layout = beacon_repair_.find_layout(head))
    return read_record(*layout, {}, payload);
  if (is_truncated) return {Error{Cause::record_cut, offset}, first_run.end};

  // Zeros behind a matching checksum would keep it matching, up to the next CR.
  const bool is_size_in_doubt = has_payload && !(claim && has_checksum(*claim));
  if (const auto extent =
          is_size_in_doubt ? find_extent_by_checksum(head.payload_offset) : std::nullopt) {
    // Behind other records, a match by chance would merge them into one that never existed.
    if (first_run.begin < extent->end && !starts_with_nested_file(*extent, first_run))
      return {Error{Cause::records_ambiguous, offset}, extent->end};
    // If the checksum ends in a zero, the real payload can be shorter, with a zeroed CR behind it.
    if (index_.get_cache().get_byte(extent->end - 2) == 0)
      return {Error{Cause::record_length, offset}, extent->end};
    return read_record({head, *extent}, {{Cause::record_length, offset}}, payload);
  }
  if (const auto extent = find_extent_without_identity(offset))
    return {Error{get_cause(head, first_run), offset}, extent->end};
  if (claim) return read_corrupt_record(head, *claim, payload);
  return skip_to(first_run, get_cause(head, first_run), offset);
}

// Returns whether the file ends inside a beacon that is due between `begin` and `end`.
bool Recovery::ends_inside_beacon(std::uint64_t begin, std::uint64_t end, std::uint64_t file_size) {
  const std::uint32_t interval = schedule_.get_interval();
  const std::uint64_t min_offset = file_size - std::min<std::uint64_t>(file_size, interval);
  Cursor cursor{&index_.get_cache(), schedule_.get_next_due(std::max(begin + 1, min_offset))};
  if (cursor.offset >= std::min(end, file_size)) return false;
  get_beacon(cursor, interval);
  return cursor.stopped;
}

// Returns why `head` starts no record.
Cause Recovery::get_cause(const Head& head, const Run& first_run) {
  if (first_run.is_empty() && !head.is_complete && head.has_valid_identity)
    return Cause::record_cut;
  if (head.has_valid_identity) return Cause::record_length;
  LayoutCursor cursor{{&index_.get_cache(), head.offset}, head.beacons};
  const std::vector<Error> flaws = get_identity(cursor).flaws;
  return flaws.empty() ? Cause::record_key : flaws.front().cause;
}

// Returns the extent that the size in `head` claims, if that is credible.
std::optional<Extent> Recovery::get_claimed_extent(const Head& head) {
  const std::uint64_t size = std::uint64_t{head.payload_size} + kTrailerSize;
  if (!head.has_valid_identity || index_.is_size_contradicted(head.payload_offset, size))
    return std::nullopt;
  return index_.get_extent(head.payload_offset, size);
}

bool Recovery::has_checksum(const Extent& extent) {
  return index_.is_complete(extent) && index_.has_valid_checksum(extent);
}

// Returns whether a payload starts with a header's magic bytes, or with an intact record.
bool Recovery::starts_with_nested_file(const Extent& extent, const Run& first_run) {
  const BeaconSpan* const beacon = index_.find_agreeing_beacon(extent.begin, extent.size);
  LayoutCursor cursor{{&index_.get_cache(), extent.begin}, {beacon, beacon != nullptr ? 1U : 0U}};
  std::string start;
  cursor.get(kMagic.size(), [&](Bytes piece) { start += piece; });
  return start == kMagic || first_run.begin == extent.begin;
}

std::optional<BeaconSpan> Recovery::parse_beacon_between_records(std::uint64_t offset) {
  const std::optional<BeaconSpan> beacon = index_.parse_beacon(offset);
  // With a corrupt count of markers, it can seem to extend over the records behind it.
  if (!beacon || beacon->remaining != 0 || find_record(offset + 1, beacon->get_end()))
    return std::nullopt;
  return beacon;
}

std::optional<std::uint64_t> Recovery::find_record(std::uint64_t begin, std::uint64_t end) {
  for (std::uint64_t offset = begin; offset < end; ++offset) {
    if (index_.get_cache().get_byte(offset) == BlockCache::kEndOfInput) break;
    if (scanner_.verify_record(offset)) return offset;
  }
  return std::nullopt;
}

// What looks like a beacon inside a head is one if it agrees with the size or is due there.
Head Recovery::choose_head(std::uint64_t offset) {
  if (std::optional<Head> head = scanner_.parse_cut_head(offset)) return *std::move(head);
  Head head = scanner_.parse_head(offset);
  const std::uint64_t due = schedule_.get_next_due(offset + 1);
  const BeaconSpan* const beacon =
      due < head.payload_offset ? index_.find_beacon(due, due + 1) : nullptr;
  return beacon != nullptr ? scanner_.parse_head_around(offset, *beacon) : head;
}

// Finds the end of an intact payload whose size is lost. A beacon inside the payload states that
// end, and otherwise one of the next runs starts there.
std::optional<Extent> Recovery::find_extent_by_checksum(std::uint64_t payload_offset) {
  const auto verify_end = [&](std::uint64_t nominal_end) -> std::optional<Extent> {
    if (nominal_end < payload_offset + kTrailerSize) return std::nullopt;
    return scanner_.verify_payload(payload_offset, nominal_end - payload_offset - kTrailerSize);
  };
  std::uint64_t offset = payload_offset;
  for (int i = 0; i < kMaxEndCandidates; ++i) {
    const Run run = scanner_.find_run_from(offset);
    if (run.begin < offset) break;
    if (const auto extent = verify_end(run.begin)) return extent;
    offset = run.begin + 1;
  }
  const std::uint64_t end = offset;
  if (const std::uint64_t due = schedule_.get_next_due(payload_offset); due < end) {
    const BeaconSpan* const beacon = index_.find_beacon(due, due + 1);
    if (auto extent = beacon != nullptr ? verify_end(beacon->get_nominal_end()) : std::nullopt)
      return extent;
  }
  // The beacon may have moved. Those of one nested record count as one candidate.
  offset = payload_offset;
  for (int i = 0; i < kMaxEndCandidates; ++i) {
    const BeaconSpan* const beacon = index_.find_beacon(offset, end);
    if (beacon == nullptr) break;
    if (const auto extent = verify_end(beacon->get_nominal_end())) return extent;
    const std::optional<Extent> rest =
        index_.is_size_contradicted(beacon->offset, beacon->remaining)
            ? std::nullopt
            : std::optional(index_.get_extent(beacon->offset, beacon->remaining));
    offset = (rest ? rest->last_beacon->offset : beacon->offset) + 1;
  }
  return std::nullopt;
}

std::optional<std::uint64_t> Recovery::find_end_of_nested_file(std::uint64_t header_offset) {
  index_.release(header_offset);
  scanner_.start_after(header_offset);
  const std::optional<Extent> extent = find_extent_by_checksum(header_offset);
  return extent ? std::optional(extent->end) : std::nullopt;
}

// Finds the end of an intact payload that encloses the next run, if the key's size is lost.
std::optional<Extent> Recovery::find_extent_without_identity(std::uint64_t offset) {
  const Run first_run = scanner_.find_run_from(offset);
  const std::uint64_t last_start = std::min(first_run.begin, offset + kMaxHeadSize);
  for (std::uint64_t start = offset + kMinHeadSize; start <= last_start; ++start) {
    Cursor cursor{&index_.get_cache(), start - 4};
    const auto size = get_number<std::uint32_t>(cursor);
    if (start + size <= first_run.begin) continue;
    const auto extent = scanner_.verify_payload(start, size);
    if (extent && scanner_.is_record_boundary(extent->end)) return extent;
  }
  // A header is where a payload would start if it is a stream file.
  if (!parse_exact_header(index_.get_cache(), first_run.begin)) return std::nullopt;
  return find_extent_by_checksum(first_run.begin);
}

// Returns the latest end of `extent`, if the beacons that are due in it but absent are corrupt.
std::uint64_t Recovery::get_max_end(const Extent& extent) const {
  const std::uint32_t interval = schedule_.get_interval();
  // A beacon that is not where it is due can be a nested one that agrees by chance.
  const bool is_confirmed = extent.last_beacon && schedule_.is_due(extent.last_beacon->offset);
  const std::uint64_t due =
      is_confirmed ? extent.last_beacon->offset + interval : schedule_.get_next_due(extent.begin);
  if (due >= extent.end) return extent.end;
  const std::uint64_t max_size = get_max_beacon_size(interval);
  return extent.end + ((((extent.end - due) / (interval - max_size)) + 1) * max_size);
}

// Only the size says where this record ends. The intact records before that end are part of its
// payload, unless a run of them crosses the end and so shows that the size is false.
Recovered Recovery::read_corrupt_record(const Head& head, const Extent& claim, Buffer& payload) {
  const std::uint64_t offset = head.offset;
  const Run outer_run = scanner_.find_run_past(get_max_end(claim) - kTrailerSize);
  // A beacon that agrees with the size confirms it up to there, unless it is inside `outer_run`.
  const bool is_confirmed = claim.last_beacon && claim.last_beacon->offset < outer_run.begin;
  const Run first_run = scanner_.find_run_from(is_confirmed ? claim.last_beacon->offset : offset);
  const bool has_inner_runs = first_run.begin < outer_run.begin;

  if (!index_.is_complete(claim) && outer_run.reaches_end_of_file) {
    if (first_run.is_empty() || !scanner_.has_record_after(offset))
      return {Error{Cause::record_cut, offset}, outer_run.end};
    // The file is truncated, or the size is false: any evidence for the size decides.
    if (starts_with_nested_file(claim, first_run) || (is_confirmed && outer_run.is_empty()))
      return {Error{Cause::record_cut_over_records, offset}, outer_run.end};
  }
  if (outer_run.begin < claim.end) return skip_to(first_run, Cause::record_length, offset);

  const bool has_cr = index_.get_cache().get_byte(claim.end - 1) == kCr;
  if (get_max_end(claim) == claim.end && (has_cr || has_checksum(claim))) {
    std::vector<Error> flaws = {has_cr ? Error{Cause::record_checksum, offset}
                                       : Error{Cause::record_terminator, claim.end - 1}};
    if (has_cr && first_run.begin < claim.end) flaws.push_back({Cause::records_ambiguous, offset});
    return read_record({head, claim}, std::move(flaws), payload);
  }
  return skip_to(outer_run, has_inner_runs ? Cause::records_ambiguous : Cause::record_length,
                 offset);
}

// Zeros are a valid identity with an empty key. Behind other zeros, that is more likely the erased
// identity of another stream's record, which must not be delivered under a key that it never had.
Recovered Recovery::skip_to(const Run& run, Cause cause, std::uint64_t offset) {
  BlockCache& cache = index_.get_cache();
  if (cache.get_byte(run.begin) == 0 && cache.get_byte(run.begin - 1) == 0)
    return {Error{Cause::records_ambiguous, offset}, scanner_.verify_record(run.begin)->extent.end};
  return {Error{cause, offset}, run.begin};
}

Recovered Recovery::read_record(const RecordLayout& layout, std::vector<Error> flaws,
                                Buffer& payload) {
  const auto& [head, extent, corrupt_beacon, is_gap_agreeing] = layout;
  std::vector<BeaconSpan> beacons = head.beacons;
  for (std::uint64_t begin = extent.begin, size = extent.size;;) {
    const bool is_gap_ahead = corrupt_beacon && corrupt_beacon->offset >= begin &&
                              (beacons.empty() || beacons.back().offset < corrupt_beacon->offset);
    const BeaconSpan* beacon = index_.find_agreeing_beacon(
        begin, size, is_gap_ahead ? corrupt_beacon->offset : UINT64_MAX);
    if (beacon == nullptr && is_gap_ahead) beacon = &*corrupt_beacon;
    if (beacon == nullptr) break;
    beacons.push_back(*beacon);
    size -= beacon->offset - begin;
    begin = beacon->get_end();
  }

  LayoutCursor cursor{{&index_.get_cache(), head.offset}, beacons};
  Record record = get_identity(cursor);
  get_number<std::uint32_t>(cursor);
  record.payload = copy_bytes(cursor, extent.size - kTrailerSize, payload);
  record.flaws.insert(record.flaws.end(), flaws.begin(), flaws.end());

  for (const BeaconSpan& beacon : beacons) {
    Cursor fields{&index_.get_cache(), beacon.offset};
    const Beacon parsed = get_beacon(fields, UINT32_MAX);
    const bool is_corrupt = corrupt_beacon && beacon.offset == corrupt_beacon->offset;
    if (!parsed.well_formed || parsed.span.size != beacon.size) {
      record.flaws.push_back({Cause::beacon_malformed, beacon.offset});
    } else if (is_corrupt || (beacon.offset < head.payload_offset && flaws.empty() &&
                              !Scanner::do_beacons_agree(head))) {
      record.flaws.push_back({Cause::beacon_disagrees, beacon.offset});
    }
  }
  // Beacons that have moved are the only sign that whole records were inserted or deleted.
  std::optional<std::uint64_t> misplaced_offset;
  const auto check_next_beacon = [&](std::uint64_t from, std::uint64_t actual, bool exists) {
    const std::uint64_t due = schedule_.get_next_due(from);
    if (schedule_.is_reliable && !misplaced_offset && (exists ? due != actual : due < actual))
      misplaced_offset = std::min(due, actual);
  };
  std::uint64_t from = head.offset;
  for (const BeaconSpan& beacon : beacons) {
    check_next_beacon(from, beacon.offset, /*exists=*/true);
    if (!corrupt_beacon || beacon.offset != corrupt_beacon->offset) schedule_.add_beacon(beacon);
    from = beacon.offset + 1;
  }
  check_next_beacon(from, extent.end, /*exists=*/false);
  if (misplaced_offset && record.flaws.empty())
    record.flaws.push_back({Cause::beacon_misplaced, *misplaced_offset});
  return {std::move(record), extent.end};
}

}  // namespace wirecheck::stream_file
