#include "stream_file_scanner.h"

#include <array>

#include "stream_file_cursor.h"
#include "stream_file_header.h"

namespace wirecheck::stream_file {
namespace {

// The longest head spans three intervals of the minimum size.
constexpr std::size_t kMaxBeaconsInHead = 3;
// The numbers of an identity can look like a beacon, by themselves or with the start of a real one.
constexpr int kMaxFalseBeaconsInHead = 2;

}  // namespace

std::uint64_t Head::locate(std::uint64_t index) const {
  std::uint64_t position = offset + index;
  for (const BeaconSpan& beacon : beacons) position += beacon.offset <= position ? beacon.size : 0;
  return position;
}

Head Scanner::parse_head(std::uint64_t offset, std::vector<BeaconSpan> beacons) {
  Head head{offset, std::move(beacons)};
  const auto get_byte = [&](int index) { return index_.get_cache().get_byte(head.locate(index)); };
  const auto get_number = [&](int index, int size) {
    std::uint64_t number = 0;
    for (int i = 0; i < size; ++i) number = number << 8 | std::max(get_byte(index + i), 0);
    return number;
  };
  const int key_size = get_byte(0);
  head.has_valid_identity = std::cmp_less_equal(key_size, kMaxStreamKeySize) &&
                            is_time(get_number(kTimeOffset + key_size, 8));
  for (int i = 1; i <= key_size && head.has_valid_identity; ++i) {
    const char byte = static_cast<char>(get_byte(i));
    head.has_valid_identity = is_stream_key({&byte, 1}) || get_byte(i) == BlockCache::kEndOfInput;
  }
  const int head_size = kMinHeadSize + key_size;
  head.is_complete = get_byte(head_size - 1) != BlockCache::kEndOfInput;
  head.payload_offset = head.locate(head_size - 1) + 1;
  head.payload_size = get_number(head_size - 4, 4);
  return head;
}

// Each beacon after the first must agree with the one before it, unless that is `gap`.
Head Scanner::parse_head_around(std::uint64_t offset, const BeaconSpan& first,
                                std::optional<BeaconSpan> gap) {
  std::vector<BeaconSpan> beacons;
  std::uint64_t end = offset + kMinHeadSize + index_.get_cache().get_byte(offset);
  for (const BeaconSpan* beacon = &first;
       beacon != nullptr && beacons.size() < kMaxBeaconsInHead;) {
    const BeaconSpan& last = beacons.emplace_back(*beacon);
    end += last.size;
    if (gap && last.offset == gap->offset) {
      beacon = index_.find_beacon(last.get_end() + 1, end);
      continue;
    }
    beacon = index_.find_agreeing_beacon(last.get_end(), last.remaining, end);
    if (beacon == nullptr && gap && gap->offset > last.get_end()) beacon = &*gap;
  }
  return parse_head(offset, std::move(beacons));
}

std::optional<Head> Scanner::parse_cut_head(std::uint64_t offset) {
  const int key_size = index_.get_cache().get_byte(offset);
  const std::uint64_t end = offset + kMinHeadSize + key_size;
  if (end <= beacon_free_end_ && offset + 1 >= beacon_free_begin_) return std::nullopt;
  if (const char first = static_cast<char>(index_.get_cache().get_byte(offset + 1));
      key_size > 0 && first != kCr && !is_stream_key({&first, 1}))
    return std::nullopt;
  std::array<BeaconSpan, kMaxFalseBeaconsInHead + 1> candidates;
  const std::span<const BeaconSpan> beacons = index_.find_beacons(offset + 1, end, candidates);
  // Consecutive calls mostly ask about the same bytes.
  beacon_free_begin_ = offset + 1;
  beacon_free_end_ = beacons.empty() ? end : beacons.front().offset;
  for (const BeaconSpan& beacon : beacons) {
    // If no second beacon fits into the head, the last byte of its size rules out most candidates.
    const std::uint64_t payload_offset = end + beacon.size;
    const std::uint8_t size_byte = beacon.get_nominal_end() - end - kTrailerSize;
    if (payload_offset <= beacon.offset + kHeaderSize &&
        index_.get_cache().get_byte(payload_offset - 1) != size_byte)
      continue;
    Head head = parse_head_around(offset, beacon);
    if (head.has_valid_identity && do_beacons_agree(head)) return head;
  }
  return std::nullopt;
}

bool Scanner::do_beacons_agree(const Head& head) {
  std::uint64_t nominal_end = head.payload_offset + head.payload_size + kTrailerSize;
  return std::all_of(head.beacons.rbegin(), head.beacons.rend(), [&](const BeaconSpan& beacon) {
    return beacon.get_nominal_end() == (nominal_end -= beacon.size);
  });
}

std::optional<Extent> Scanner::verify_payload(std::uint64_t offset, std::uint64_t size) {
  size += kTrailerSize;
  if (index_.is_size_contradicted(offset, size) ||
      index_.get_cache().get_byte(offset + size - 1) == BlockCache::kEndOfInput)
    return std::nullopt;
  const Extent extent = index_.get_extent(offset, size);
  if (index_.get_cache().get_byte(extent.end - 1) != kCr || !index_.has_valid_checksum(extent))
    return std::nullopt;
  return extent;
}

// Rules out nearly every offset of random bytes, text and zeros, for a head that no beacon cuts.
bool Scanner::may_start_record(std::uint64_t offset) {
  BlockCache& cache = index_.get_cache();
  const int key_size = cache.get_byte(offset);
  const std::uint64_t time_offset = offset + kTimeOffset + key_size;
  if (cache.get_byte(time_offset) != 0 || cache.get_byte(time_offset + 1) != 0) return false;
  if (const char first = static_cast<char>(cache.get_byte(offset + 1));
      key_size > 0 && !is_stream_key({&first, 1}))
    return false;
  // Either the size is not 0, or the checksum FFFF or a beacon's CR follows it.
  const std::uint64_t size_offset = time_offset + 8;
  for (int i = 4; i >= 0; --i) {
    if (cache.get_byte(size_offset + i) > 0) return true;
  }
  return false;
}

std::optional<RecordLayout> Scanner::verify_record(std::uint64_t offset) {
  const auto verify = [&](Head head) -> std::optional<RecordLayout> {
    if (!head.has_valid_identity) return std::nullopt;
    const std::optional<Extent> extent = verify_payload(head.payload_offset, head.payload_size);
    if (!extent) return std::nullopt;
    return RecordLayout{std::move(head), *extent};
  };
  if (std::optional<Head> head = parse_cut_head(offset)) {
    if (std::optional<RecordLayout> layout = verify(std::move(*head))) return layout;
  }
  return may_start_record(offset) ? verify(parse_head(offset)) : std::nullopt;
}

std::optional<Run> Scanner::parse_element(std::uint64_t offset) {
  const int first_byte = index_.get_cache().get_byte(offset);
  if (first_byte == BlockCache::kEndOfInput) return Run{offset, offset, false, true};
  if (first_byte == kMagic[0] && parse_exact_header(index_.get_cache(), offset))
    return Run{offset, offset + kHeaderSize};
  if (first_byte == kCr) {
    if (const auto beacon = index_.parse_beacon(offset); beacon && beacon->remaining == 0)
      return Run{offset, beacon->get_end()};
  }
  const std::optional<RecordLayout> layout = verify_record(offset);
  if (!layout) return std::nullopt;
  last_record_offset_ = std::max(last_record_offset_, offset);
  const std::optional<BeaconSpan>& beacon = layout->extent.last_beacon;
  return Run{offset, layout->extent.end, beacon && schedule_.is_due(beacon->offset)};
}

bool Scanner::is_record_boundary(std::uint64_t offset) { return parse_element(offset).has_value(); }

bool Scanner::scan_next() {
  if (!runs_.empty() && (runs_.back().is_top_level || runs_.back().reaches_end_of_file))
    return false;
  for (;; ++scan_offset_) {
    std::optional<Run> element = parse_element(scan_offset_);
    if (!element) continue;
    if (runs_.empty() || runs_.back().end != scan_offset_) {
      // Seven bytes can be a beacon by chance, so one starts a run only if something follows it.
      const std::optional<BeaconSpan> beacon = index_.parse_beacon(scan_offset_);
      if (beacon && beacon->get_end() == element->end &&
          (index_.parse_beacon(element->end) || !is_record_boundary(element->end)))
        continue;
      runs_.push_back(*element);
    }
    element->begin = runs_.back().begin;
    // The identity of the first record could be false, and contain a beacon.
    element->is_top_level |=
        element->end - element->begin >= schedule_.get_interval() + kMaxHeadSize;
    runs_.back() = *element;
    scan_offset_ = element->end;
    return true;
  }
}

void Scanner::start_after(std::uint64_t offset) {
  for (; !runs_.empty() && runs_.front().begin <= offset; runs_.pop_front()) {
    // The reader is inside a run if it took the CR of a moved beacon for that of a record.
    Run& run = runs_.front();
    for (run.begin = offset + 1; run.begin < run.end; ++run.begin) {
      if (is_record_boundary(run.begin)) return;
    }
  }
  if (runs_.empty()) scan_offset_ = offset + 1;
}

Run Scanner::find_run_from(std::uint64_t offset) {
  while ((runs_.empty() || runs_.back().begin < offset) && scan_next()) continue;
  return *std::ranges::lower_bound(runs_.begin(), runs_.end() - 1, offset, {}, &Run::begin);
}

Run Scanner::find_run_past(std::uint64_t offset) {
  while ((runs_.empty() || runs_.back().end <= offset) && scan_next()) continue;
  return *std::ranges::upper_bound(runs_.begin(), runs_.end() - 1, offset, {}, &Run::end);
}

}  // namespace wirecheck::stream_file
