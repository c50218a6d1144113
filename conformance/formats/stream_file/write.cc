#include <algorithm>
#include <map>
#include <set>

#include "formats/stream_file/anatomy.h"
#include "support/split.h"
#include "wirecheck/stream_key.h"

namespace wirecheck::stream_file {
namespace {

using carriage::number_in;
using carriage::Row;

std::vector<Row> messages_to_write(const Values& arguments) {
  return carriage::rows_of(Row(arguments).subspan(2), kColumns);
}

// The right file for some messages, with whatever a writer was free to do in `actual`.
class Writing {
 public:
  Writing(const Values& arguments, const Anatomy& actual)
      : actual_(actual), writer_(start(static_cast<std::uint32_t>(number_in(arguments[0])))) {
    const std::vector<Row> rows = messages_to_write(arguments);
    std::map<Bytes, std::uint64_t> latest;
    const auto key_of = [](const Anatomy::Entry& entry) -> Bytes { return entry.record.key; };
    if (const Record* const own = next_actual();
        own != nullptr && own->key == kCrateKey &&
        std::ranges::count(actual.entries, kCrateKey, key_of) >
            std::ranges::count(rows, kCrateKey, [](Row row) -> Bytes { return row[kKey]; })) {
      add(*own, /*free_time=*/true);
      latest[kCrateKey] = own->sequence;
      carriage::tolerate("own-record", verdict);
    }
    for (const Row row : rows) {
      if (!is_stream_key(row[kKey])) continue;
      Record record = record_in(row);
      if (row[kSequence].empty()) record.sequence = latest[row[kKey]] + 1;
      latest[row[kKey]] = record.sequence;
      const Record* const written = next_actual();
      if (written != nullptr && written->payload != record.payload &&
          written->payload == carriage::sealed(rs::Medium::file, record.payload)) {
        record.payload = written->payload;
        carriage::tolerate("with-envelope", verdict);
      }
      add(std::move(record), row[kTime].empty());
    }
    if (arguments[1] == "ended") add(end_marker(0), /*free_time=*/true);
  }

  std::string bytes;
  Verdict verdict;

 private:
  Writer start(std::uint32_t interval) {
    Result<Writer> own =
        Writer::start({actual_.header.name, actual_.header.created_ms, interval}, bytes);
    if (own && actual_.header.beacon_interval > 0) return *std::move(own);
    bytes.clear();
    return *Writer::start({std::string(kOwnName), kOwnTime, interval}, bytes);
  }

  const Record* next_actual() const {
    return added_ < actual_.entries.size() ? &actual_.entries[added_].record : nullptr;
  }

  void add(Record record, bool free_time) {
    const Record* const written = next_actual();
    if (free_time)
      record.time_ms =
          written != nullptr && written->time_ms <= kLastTime ? written->time_ms : kOwnTime;
    writer_.add(record, bytes);
    ++added_;
  }

  const Anatomy& actual_;
  Writer writer_;
  std::size_t added_ = 0;
};

// For a file with the right records: the rule that its beacons break, if more than the choice.
RuleId check_beacons(const Anatomy& file) {
  Markers markers;
  auto entry = file.entries.begin();
  std::size_t record_end = 0;
  for (const Anatomy::Beacon& beacon : file.beacons) {
    for (; record_end < beacon.at; record_end = entry++->end)
      markers.add(entry->record, entry->checksum);
    if (!beacon.framed) return "file.beacon";
    if (beacon.remaining != record_end - beacon.at) return "file.remaining";
    for (const Bytes marker : beacon.markers) {
      const Bytes key = marker.substr(1, marker.size() - 27);
      const std::uint64_t shard = from_big_endian(marker.substr(1 + key.size(), 8));
      if (marker != markers.marker_of(std::string(key), shard)) return "file.marker-values";
    }
  }
  return {};
}

// The rule for the byte of the right file at `offset`.
RuleId rule_at(const Anatomy& right, std::size_t offset) {
  if (offset < kHeaderSize) return "file.header";
  std::size_t at = offset - kHeaderSize;
  for (const Anatomy::Beacon& beacon : right.beacons) {
    if (offset < beacon.offset_in_file) break;
    if (offset < beacon.offset_in_file + beacon.bytes.size()) return "file.beacon";
    at -= beacon.bytes.size();
  }
  const auto entry = std::ranges::upper_bound(right.entries, at, {}, &Anatomy::Entry::end);
  if (entry == right.entries.end()) return "file.record";
  if (entry->record.is_end_marker()) return "file.end-marker";
  if (at + kTrailer >= entry->end && at + 1 < entry->end) return "file.checksum";
  if (at + 4 >= entry->payload_at) return "file.record";
  const bool in_sequence = at + 20 >= entry->payload_at && at + 12 < entry->payload_at;
  return in_sequence ? RuleId("file.numbering") : RuleId("file.identity");
}

std::size_t first_difference(Bytes one, Bytes other) {
  return std::ranges::mismatch(one, other).in1 - one.begin();
}

bool needs_more_than_a_producer(const Values& arguments) {
  return number_in(arguments[0]) % 1024 != 0 ||
         std::ranges::any_of(messages_to_write(arguments), [](Row row) {
           return !row[kSequence].empty() || !row[kTime].empty() || row[kShard] != "0" ||
                  !carriage::is_producers_key(row[kKey]);
         });
}

}  // namespace

Reply answer_write(const Values& arguments) { return {Status::ok, nearest_write(arguments, {""})}; }

RuleId subject_of_write(const Values& arguments) {
  return answer_write(arguments).fields[0].size() < number_in(arguments[0]) ? RuleId("file.record")
                                                                            : RuleId("file.beacon");
}

Verdict compare_write(const Values& arguments, const Reply& /*expected*/, const Reply& actual) {
  if (actual.status != Status::ok) {
    return needs_more_than_a_producer(arguments) ? Verdict{.tolerances = {"producer-only"}}
                                                 : Verdict{subject_of_write(arguments)};
  }
  const Anatomy file(actual.fields[0]);
  Writing right(arguments, file);
  if (right.bytes == actual.fields[0]) return right.verdict;
  const Anatomy model(right.bytes);
  const std::size_t offset = first_difference(right.bytes, actual.fields[0]);
  if (offset < kHeaderSize || file.torn || file.body != model.body) return {rule_at(model, offset)};
  if (const RuleId rule = check_beacons(file); !rule.empty()) return {rule};
  carriage::tolerate("other-markers", right.verdict);
  return right.verdict;
}

Values nearest_write(const Values& arguments, const Values& actual) {
  return {Writing(arguments, Anatomy(actual[0])).bytes};
}

// Where the writer chooses times, they could be anywhere in a file that is wrong.
Values meaning_of_written(const Values& arguments, const Values& results) {
  const Bytes file = results[0];
  const bool chooses =
      arguments[1] == "ended" || file.contains(kCrateKey) ||
      std::ranges::any_of(messages_to_write(arguments), [](Row row) { return row[kTime].empty(); });
  return {std::to_string(file.size()),
          std::to_string(
              std::max(first_difference(nearest_write(arguments, results)[0], file), kHeaderSize)),
          std::string(file.substr(chooses ? file.size() : std::min(file.size(), kHeaderSize)))};
}

}  // namespace wirecheck::stream_file
