#include "formats/stream_file/corruption.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>
#include <vector>

#include "formats/stream_file/anatomy.h"
#include "generator/choices.h"
#include "wirecheck/stream_file_writer.h"

namespace wirecheck::fuzzing {
namespace {

using stream_file::Record;

// Offsets count in the valid files, laid end to end.
struct ModelRecord {
  std::string key;
  std::uint64_t sequence;
  std::string payload;
  // The offset of each of its bytes, so without its beacons.
  std::vector<std::size_t> offsets;

  std::string describe() const {
    return fmt::format("the record at {} to {} with a key of {} bytes", offsets.front(),
                       offsets.back(), key.size());
  }
  std::size_t get_payload_index() const { return 29 + key.size(); }
};

// A byte of the corrupt file, and the offset that it came from unless it is new.
struct TrackedByte {
  char value;
  std::optional<std::size_t> origin;
};

class Scenario {
 public:
  // `salt` changes each payload's content, and so each checksum, but no size or offset.
  Scenario(Bytes script, std::uint64_t salt) : choices_(script, 0), salt_(salt) {
    append_file();
    for (std::size_t count = choices_.pick({1, 1, 1, 2, 3, 4}); count > 0; --count) corrupt();
    for (const TrackedByte& byte : tracked_) file += byte.value;
  }

  std::string file;
  std::vector<ModelRecord> records;
  // The record whose payload has each nested payload.
  std::multimap<std::string, std::size_t> outer_records;
  std::size_t corruption_count = 0;
  bool is_truncated = false;
  std::string description;

  bool is_size_unchanged() const { return file.size() == valid_size_; }

  // Returns where the valid files' bytes at `offsets` are, if they all have their old distances.
  std::optional<std::size_t> find_unmoved(std::span<const std::size_t> offsets) const {
    for (std::size_t start = 0; start < tracked_.size(); ++start) {
      const auto is_unmoved = [&](std::size_t offset) {
        const std::size_t index = start + offset - offsets.front();
        return index < tracked_.size() && tracked_[index].origin == offset;
      };
      if (std::ranges::all_of(offsets, is_unmoved)) return start;
    }
    return std::nullopt;
  }

  // Returns how many beacons between `offsets` are corrupt. With `ignores_recognizable`, one that
  // has both CRs, or all that is between them, does not count.
  std::size_t count_corrupt_beacons(std::span<const std::size_t> offsets, std::size_t start,
                                    bool ignores_recognizable = false) const {
    const auto is_kept = [&](std::size_t offset) {
      return tracked_[start + offset - offsets.front()].origin == offset;
    };
    std::size_t count = 0;
    for (std::size_t i = 1; i < offsets.size(); ++i) {
      const auto beacon = std::views::iota(offsets[i - 1] + 1, offsets[i]);
      if (std::ranges::all_of(beacon, is_kept)) continue;
      const bool is_recognizable =
          (is_kept(beacon.front()) && is_kept(beacon.back())) ||
          std::ranges::all_of(beacon.begin() + 1, beacon.end() - 1, is_kept);
      count += ignores_recognizable && is_recognizable ? 0 : 1;
    }
    return count;
  }

 private:
  std::string make_bytes(std::size_t size) {
    std::string bytes(size, '\0');
    for (char& byte : bytes) byte = static_cast<char>(mix(++salt_counter_ + (salt_ << 32)));
    return bytes;
  }

  // Each payload ends with bytes of its own, which identify it.
  std::string make_flat_payload() {
    const std::size_t size = choices_.below(choices_.pick({20, 100, 600, 3000}));
    const Bytes motif = choices_.pick<Bytes>(
        {"", "p", "\r", "\r\xFF", {"\0\0\0\r", 4}, {"\r\0\0\0\0\0\r", 7}, {"\0", 1}});
    std::string payload(1, static_cast<char>('a' + salt_));
    if (motif.empty()) payload += make_bytes(size);
    while (payload.size() <= size) payload += motif;
    return payload + make_bytes(6);
  }

  stream_file::Writer start_file(std::string& out) {
    const auto interval = choices_.pick<std::uint32_t>({1024, 1 << 20, 128, 200, 571, 4096});
    return *stream_file::Writer::start({"a.ss", kTime, interval}, out);
  }

  std::string make_payload() {
    if (!choices_.one_in(6)) return make_flat_payload();
    std::string nested;
    stream_file::Writer writer = start_file(nested);
    for (std::size_t count = choices_.between(1, 6); count > 0; --count) {
      const std::string payload = make_flat_payload();
      // A payload and its own checksum cancel out in the outer checksum, so the time varies too.
      writer.add({0, "k", 0, count, kTime + salt_, payload}, nested);
      outer_records.emplace(payload, records.size());
    }
    return nested;
  }

  void append_file() {
    std::string bytes;
    stream_file::Writer writer = start_file(bytes);
    const std::size_t first = records.size();
    for (std::size_t count = choices_.between(1, 24); count > 0; --count) {
      const std::string key(choices_.pick({1, 1, 6, 6, 6, 0, 249}), 'k');
      records.push_back({key, records.size() + 1, make_payload()});
      writer.add({0, key, 0, records.back().sequence, kTime + salt_, records.back().payload},
                 bytes);
    }
    const stream_file::Anatomy layout(bytes);
    description +=
        fmt::format("; {} bytes at interval {}", bytes.size(), layout.header.beacon_interval);
    auto beacon = layout.beacons.begin();
    std::size_t body_offset = 0, offset = valid_size_ + stream_file::kHeaderSize;
    for (std::size_t index = first; const auto& entry : layout.entries) {
      for (; body_offset < entry.end; ++body_offset) {
        if (beacon != layout.beacons.end() && beacon->at == body_offset)
          offset += beacon++->bytes.size();
        records[index].offsets.push_back(offset++);
      }
      ++index;
    }
    for (const char byte : bytes) tracked_.push_back({byte, valid_size_++});
  }

  void corrupt() {
    ++corruption_count;
    // Half of the offsets are near a record's start, where the structure is.
    const std::size_t any_offset = choices_.below(tracked_.size() + 1);
    const std::size_t near_offset = records[choices_.below(records.size())].offsets[0] - 8;
    const std::size_t offset = std::min(
        choices_.one_in(2) ? near_offset + choices_.below(48) : any_offset, tracked_.size());
    const std::size_t size = choices_.between(1, choices_.pick({1, 8, 64, 512, 4096}));
    const auto begin = tracked_.begin() + offset;
    const auto end = begin + std::min(size, tracked_.size() - offset);
    std::vector<TrackedByte> inserted;
    enum class Kind : std::uint8_t {
      overwrite,
      zero,
      insert,
      erase,
      duplicate,
      truncate,
      concatenate
    };
    constexpr Bytes kKindNames[] = {"overwrite", "zero",     "insert",     "delete",
                                    "duplicate", "truncate", "concatenate"};
    const auto kind = static_cast<Kind>(choices_.below(std::size(kKindNames)));
    description += fmt::format("; {} {} at {}", kKindNames[std::to_underlying(kind)], size, offset);
    switch (kind) {
      case Kind::overwrite:
      case Kind::zero:
        for (TrackedByte& byte : std::span(begin, end)) {
          const char value = kind == Kind::zero ? '\0' : make_bytes(1)[0];
          if (value != byte.value) byte = {value};
        }
        return;
      case Kind::insert:
        for (const char value : make_bytes(size)) inserted.push_back({value});
        break;
      case Kind::duplicate:
        inserted.assign(begin, end);
        break;
      case Kind::erase:
        is_truncated |= end == tracked_.end();
        tracked_.erase(begin, end);
        return;
      case Kind::truncate:
        is_truncated = true;
        return tracked_.resize(offset);
      case Kind::concatenate:
        return append_file();
    }
    tracked_.insert(begin, inserted.begin(), inserted.end());
  }

  static constexpr std::uint64_t kTime = 1'700'000'000'123;

  Choices choices_;
  std::uint64_t salt_, salt_counter_ = 0;
  std::vector<TrackedByte> tracked_;
  std::size_t valid_size_ = 0;
};

// Counts the bytes that are read, and reports a read of released bytes as the end of the input.
class CountingSource : public MemorySource {
 public:
  explicit CountingSource(Bytes bytes) : MemorySource(bytes, 16) {}

  Bytes read(std::uint64_t offset) override {
    ++read_count;
    return offset < released_ ? Bytes() : MemorySource::read(offset);
  }
  void release(std::uint64_t offset) override { released_ = offset; }

  std::size_t read_count = 0;

 private:
  std::uint64_t released_ = 0;
};

struct ReadResult {
  // The records that `--repair` would write, by their payload.
  std::multimap<std::string, Record> delivered;
  std::vector<std::pair<std::uint64_t, std::uint64_t>> ambiguous_ranges;
  std::size_t read_count;
};

ReadResult read_file(Bytes file) {
  CountingSource source(file);
  stream_file::Reader reader(source);
  ReadResult result;
  while (const std::optional<Result<Record>> item = reader.next()) {
    const std::vector<Error> errors = *item ? (*item)->flaws : std::vector{item->error()};
    for (const Error& error : errors) {
      if (error.cause == Cause::records_ambiguous || error.cause == Cause::record_cut_over_records)
        result.ambiguous_ranges.emplace_back(error.offset, reader.offset());
    }
    if (*item && !std::ranges::contains(errors, Cause::record_checksum, &Error::cause))
      result.delivered.emplace((*item)->payload, **item);
  }
  result.read_count = source.read_count;
  return result;
}

// Complete: each record whose own bytes are intact is delivered.
std::optional<std::string> find_lost_record(const Scenario& scenario, const ReadResult& result) {
  const bool is_single = scenario.corruption_count == 1;
  for (const ModelRecord& record : scenario.records) {
    const auto [begin, end] = result.delivered.equal_range(record.payload);
    if (std::any_of(begin, end, [&](const auto& entry) {
          return entry.second.key == record.key && entry.second.sequence == record.sequence;
        }))
      continue;
    const std::optional<std::size_t> start = scenario.find_unmoved(record.offsets);
    if (!start) continue;
    // A corrupt beacon is found by its offset, which other corruption can have moved.
    if (scenario.count_corrupt_beacons(record.offsets, *start) > (is_single ? 1 : 0) ||
        scenario.count_corrupt_beacons(record.offsets, *start, /*ignores_recognizable=*/true) > 0)
      continue;
    const bool is_reported = std::ranges::any_of(result.ambiguous_ranges, [&](const auto& range) {
      return range.first <= *start && *start < range.second;
    });
    // One corruption is ambiguous only behind zeros, or if it makes the file look truncated.
    if (is_reported && (!is_single || record.key.empty() ||
                        result.ambiguous_ranges.back().second == scenario.file.size()))
      continue;
    return fmt::format("{} is lost{}", record.describe(), scenario.description);
  }
  return std::nullopt;
}

// Returns whether the size or the checksum of a record still shows where its payload is.
bool has_known_extent(const Scenario& scenario, std::size_t index, std::uint64_t nested_offset) {
  const ModelRecord& record = scenario.records[index];
  if (const std::optional<std::size_t> start = scenario.find_unmoved(record.offsets);
      start && scenario.count_corrupt_beacons(record.offsets, *start) == 0) {
    // A duplicated block can also hold a fragment of the record.
    return nested_offset - *start < record.offsets.back() - record.offsets.front();
  }
  // Other corruption can hide where the record starts, or move the beacons that confirm its end.
  if (scenario.corruption_count > 1) return false;
  const auto head = std::span(record.offsets).first(record.get_payload_index());
  const auto rest = std::span(record.offsets).subspan(record.get_payload_index());
  const auto is_kept = [&](std::span<const std::size_t> offsets) {
    const std::optional<std::size_t> start = scenario.find_unmoved(offsets);
    return start && scenario.count_corrupt_beacons(offsets, *start) == 0;
  };
  const bool starts_with_header =
      rest[stream_file::kHeaderSize - 1] - rest[0] < stream_file::kHeaderSize;
  if (scenario.is_truncated) return true;
  if (is_kept(head)) return scenario.is_size_unchanged();
  const std::size_t byte_before[] = {head.front() - 1};
  return is_kept(byte_before) && is_kept(rest) && starts_with_header;
}

// Sound: each delivered payload is that of a record, with its identity if that is intact.
std::optional<std::string> find_invented_record(const Scenario& scenario,
                                                const ReadResult& result) {
  for (const auto& [payload, delivered] : result.delivered) {
    const auto record = std::ranges::find(scenario.records, payload, &ModelRecord::payload);
    const auto outer = scenario.outer_records.find(payload);
    std::string problem = "a record that was never written";
    if (record != scenario.records.end()) {
      const bool has_its_identity =
          delivered.key == record->key && delivered.sequence == record->sequence;
      if (has_its_identity || scenario.find_unmoved(record->offsets) != delivered.offset) continue;
      problem = "another identity for " + record->describe();
    } else if (outer != scenario.outer_records.end()) {
      if (!has_known_extent(scenario, outer->second, delivered.offset)) continue;
      problem = "a record inside " + scenario.records[outer->second].describe();
    }
    return fmt::format("byte {} gives {}{}", delivered.offset, problem, scenario.description);
  }
  return std::nullopt;
}

// Linear: a valid file takes two reads of each piece, and a few for each field.
std::optional<std::string> find_excess_reads(const Scenario& scenario, const ReadResult& result) {
  const std::size_t max_count = 10 * (64 + (2 * scenario.file.size() / 16));
  if (result.read_count <= max_count) return std::nullopt;
  return fmt::format("{} reads for {} bytes", result.read_count, scenario.file.size());
}

}  // namespace

RecoveryViolations check_recovery(Bytes script) {
  // A checksum of 16 bits matches by chance. A violation that remains with other checksums is real.
  constexpr std::uint64_t kSaltCount = 3;
  RecoveryViolations violations{"", "", ""};
  for (std::uint64_t salt = 0; salt < kSaltCount; ++salt) {
    const Scenario scenario(script, salt);
    const ReadResult result = read_file(scenario.file);
    auto& [incomplete, unsound, superlinear] = violations;
    if (incomplete) incomplete = find_lost_record(scenario, result);
    if (unsound) unsound = find_invented_record(scenario, result);
    if (superlinear) superlinear = find_excess_reads(scenario, result);
    if (!incomplete && !unsound && !superlinear) break;
  }
  return violations;
}

}  // namespace wirecheck::fuzzing
