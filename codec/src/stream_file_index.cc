#include "stream_file_index.h"

#include <vector>

#include "stream_file_cursor.h"

namespace wirecheck::stream_file {

FileIndex::FileIndex(Source& source, std::uint64_t start, const BeaconSchedule& schedule)
    : cache_(source, start), schedule_(schedule), indexed_end_(start) {
  release(start);
}

// It checks only the first key and one byte of each time, so that overlapping candidates stay
// cheap.
std::optional<BeaconSpan> FileIndex::parse_beacon(std::uint64_t offset) {
  if (cache_.get_byte(offset) != kCr) return std::nullopt;
  std::uint64_t next = offset + kEmptyBeaconSize - 1;
  int count = cache_.get_byte(next - 1);
  for (int i = count > 0 ? cache_.get_byte(next) : 0; i > 0; --i) {
    if (const char byte = static_cast<char>(cache_.get_byte(next + i)); !is_stream_key({&byte, 1}))
      return std::nullopt;
  }
  for (; count > 0; --count) {
    const int key_size = cache_.get_byte(next);
    // The first byte of any valid time is 0.
    if (cache_.get_byte(next + kTimeOffset + key_size) != 0) return std::nullopt;
    next += kMinMarkerSize + key_size;
  }
  if (cache_.get_byte(next) != kCr) return std::nullopt;
  Cursor cursor{&cache_, offset + 1};
  return BeaconSpan{offset, static_cast<std::uint32_t>(next + 1 - offset),
                    get_number<std::uint32_t>(cursor)};
}

void FileIndex::index_beacons(std::uint64_t end) {
  while (indexed_end_ < end) {
    const Bytes piece = cache_.read(indexed_end_).substr(0, end - indexed_end_);
    if (piece.empty()) return;
    indexed_end_ += std::min(piece.find(kCr), piece.size() - 1);
    const std::optional<BeaconSpan> beacon = parse_beacon(indexed_end_++);
    if (!beacon || beacon->remaining == 0) continue;
    nodes_by_end_.try_emplace(nodes_by_end_.end(), {beacon->get_nominal_end(), beacon->offset},
                              &nodes_.emplace_back(*beacon));
  }
}

// A scan mostly asks for the same node as before, or for the next one.
std::deque<FileIndex::Node>::iterator FileIndex::seek_node(std::uint64_t begin) {
  const auto is_before = [&](const Node& node) { return node.beacon.offset < begin; };
  auto it = nodes_.begin() + std::min(last_seek_index_, nodes_.size());
  if (it != nodes_.end() && is_before(*it)) ++it;
  if ((it != nodes_.end() && is_before(*it)) ||
      (it != nodes_.begin() && !is_before(*std::prev(it))))
    it = std::ranges::partition_point(nodes_, is_before);
  last_seek_index_ = it - nodes_.begin();
  return it;
}

const BeaconSpan* FileIndex::find_beacon(std::uint64_t begin, std::uint64_t end) {
  index_beacons(end);
  const auto it = seek_node(begin);
  return it != nodes_.end() && it->beacon.offset < end ? &it->beacon : nullptr;
}

std::span<BeaconSpan> FileIndex::find_beacons(std::uint64_t begin, std::uint64_t end,
                                              std::span<BeaconSpan> out) {
  index_beacons(end);
  std::size_t count = 0;
  for (auto it = seek_node(begin);
       count < out.size() && it != nodes_.end() && it->beacon.offset < end; ++it)
    out[count++] = it->beacon;
  return out.first(count);
}

FileIndex::Node* FileIndex::find_node(std::uint64_t begin, std::uint64_t size,
                                      std::uint64_t limit) {
  index_beacons(std::min(begin + size, limit));
  const auto it = nodes_by_end_.lower_bound({begin + size, begin});
  return it != nodes_by_end_.end() && it->first.first == begin + size && it->first.second < limit
             ? it->second
             : nullptr;
}

const BeaconSpan* FileIndex::find_agreeing_beacon(std::uint64_t begin, std::uint64_t size,
                                                  std::uint64_t limit) {
  const Node* const node = find_node(begin, size, limit);
  return node != nullptr ? &node->beacon : nullptr;
}

bool FileIndex::is_size_contradicted(std::uint64_t begin, std::uint64_t size) {
  if (size <= schedule_.get_interval()) return false;
  const std::uint64_t due = schedule_.get_next_due(begin);
  if (begin + size <= due + schedule_.get_interval()) return false;
  const std::uint64_t second_due = due + schedule_.get_interval();
  if (std::exchange(due_offset_, due) != due) {
    const std::optional<BeaconSpan> first = parse_beacon(due), second = parse_beacon(second_due);
    has_due_beacons_ = first && second && first->remaining + second->remaining > 0;
    second_nominal_end_ = second ? second->get_nominal_end() : 0;
  }
  // If only the first beacon is corrupt, the second is off by the size of the first.
  return has_due_beacons_ && find_node(begin, size, second_due) == nullptr &&
         second_nominal_end_ - (begin + size) >= schedule_.get_interval();
}

// Memoizes `first` and each later beacon of its record. Returns `first`, which can be null.
const FileIndex::Node* FileIndex::resolve_chain(Node* first) {
  std::vector<Node*> unresolved;
  Node* next = first;
  for (; next != nullptr && next->last == nullptr;
       next = find_node(next->beacon.get_end(), next->beacon.remaining))
    unresolved.push_back(next);
  for (; !unresolved.empty(); unresolved.pop_back()) {
    Node* const node = unresolved.back();
    node->last = next != nullptr ? next->last : node;
    const BeaconSpan& last = node->last->beacon;
    const Extent rest{node->beacon.get_end(), node->beacon.remaining,
                      last.get_end() + last.remaining};
    if (is_complete(rest)) node->checksum = compute_checksum(rest);
    next = node;
  }
  return first;
}

Extent FileIndex::get_extent(std::uint64_t begin, std::uint64_t size) {
  const Node* const first = resolve_chain(find_node(begin, size));
  if (first == nullptr) return {begin, size, begin + size};
  const BeaconSpan& last = first->last->beacon;
  return {begin, size, last.get_end() + last.remaining, last};
}

std::uint16_t FileIndex::compute_checksum(const Extent& extent) {
  const Node* const first = find_node(extent.begin, extent.size);
  if (first == nullptr) return checksums_.compute(extent.begin, extent.end - 1);
  return first->checksum ^ shift_checksum(checksums_.compute(extent.begin, first->beacon.offset),
                                          first->beacon.remaining - 1);
}

void FileIndex::release(std::uint64_t offset) {
  checksums_.release(offset);
  indexed_end_ = std::max(indexed_end_, offset);
  for (; !nodes_.empty() && nodes_.front().beacon.offset < offset; nodes_.pop_front())
    nodes_by_end_.erase({nodes_.front().beacon.get_nominal_end(), nodes_.front().beacon.offset});
}

}  // namespace wirecheck::stream_file
