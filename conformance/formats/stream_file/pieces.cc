// Shows what is inside a stream file, and takes it apart into records that can be edited.
#include <algorithm>
#include <set>

#include "formats/stream_file/anatomy.h"
#include "support/lists.h"
#include "support/split.h"

namespace wirecheck::stream_file {
namespace {

using carriage::Row;

void lay_out_file(Bytes bytes, Parts& parts) {
  const Anatomy file(bytes);
  const auto add = [&](std::string_view label, Bytes part) {
    parts.push_back({label, std::string(part), Part::Role::decoded});
  };
  const auto add_number = [&](std::string_view label, std::uint64_t number) {
    parts.push_back({label, std::to_string(number), Part::Role::decoded, true});
  };
  auto beacon = file.beacons.begin();
  const auto add_beacons_before = [&](std::size_t end) {
    for (; beacon != file.beacons.end() && beacon->at < end; ++beacon) {
      add_number("remaining", beacon->remaining);
      for (const Bytes marker : beacon->markers) add("marker", marker);
    }
  };
  add_number("interval", file.header.beacon_interval);
  for (const auto& [record, payload_at, end, sum] : file.entries) {
    add("key", record.key);
    add_number("sequence", record.sequence);
    add_number("shard", record.shard);
    add_number("time", record.time_ms);
    add("payload", record.payload);
    add_number("checksum", sum);
    add_beacons_before(end);
  }
  add_beacons_before(SIZE_MAX);
  if (file.end_of_entries() < file.body.size())
    add("leftover", Bytes(file.body).substr(file.end_of_entries()));
}

// The header's three fields, the body behind the records that can be edited, and those.
std::string join_file(Row pieces) {
  using carriage::number_in;
  std::string body;
  for (const Row row : carriage::rows_of(pieces.subspan(4), kColumns))
    body += body_of(record_in(row));
  return file_around(
      {pieces[1], number_in(pieces[2]),
       static_cast<std::uint32_t>(std::min<std::uint64_t>(number_in(pieces[0]), UINT32_MAX))},
      body + pieces[3]);
}

Pieces take_file_apart(Bytes bytes) {
  static const Shape shape{{{.name = "interval", .type = Type::u64, .plain = "1048576"},
                            {.name = "name", .most = 112},
                            {"creation time", Type::u64},
                            {.name = "", .plain = "", .most = 0}},
                           {"records",
                            {{.name = "key", .most = UINT8_MAX},
                             {"sequence", Type::u64},
                             {.name = "shard", .type = Type::u64, .plain = "0"},
                             {"time", Type::u64},
                             carriage::kPayload}}};
  const Anatomy file(bytes);
  const std::optional<Error> damage = find_damage(bytes);
  Pieces pieces{shape,
                {std::to_string(file.header.beacon_interval), file.header.name,
                 std::to_string(file.header.created_ms), ""},
                join_file,
                damage ? damage->description() : "",
                true};
  std::size_t end = 0;
  for (const Anatomy::Entry& entry : file.entries) {
    if (entry.checksum != checksum(entry.record.payload) || file.body[entry.end - 1] != '\r') break;
    add_row(entry.record, pieces.values);
    end = entry.end;
  }
  pieces.values[3] = file.body.substr(end);
  const std::string joined = join_file(pieces.values);
  if (joined == bytes) return pieces;
  // What is odd lies in the header or a beacon, which the pieces would put right.
  const std::string_view oddity = joined.substr(0, kHeaderSize) != bytes.substr(0, kHeaderSize)
                                      ? "the header's padding is not as a writer leaves it"
                                      : "the markers are not those that are due";
  return {{{{""}}},
          {std::string(bytes)},
          [](Row all) { return all[0]; },
          damage ? pieces.flaw : oddity,
          false,
          damage ? std::nullopt : std::optional(joined)};
}

std::vector<std::string_view> features_of_file(Bytes bytes) {
  std::vector<std::string_view> features;
  const auto note = [&](bool holds, std::string_view feature) {
    if (holds) add_once(features, feature);
  };
  const Anatomy file(bytes);
  std::set<std::pair<Bytes, std::uint64_t>> streams;
  std::set<Bytes> keys;
  auto beacon = file.beacons.begin();
  note(!file.beacons.empty(), "there is a beacon");
  note(file.beacons.size() > 1, "there are two beacons or more");
  note(!file.beacons.empty() && beacon->at == 0, "a beacon follows the header");
  for (const auto& [record, payload_at, end, sum] : file.entries) {
    note(record.is_end_marker(), "there is an end marker");
    note(record.key == kInternalKey && !record.is_end_marker(),
         "an internal record is no end marker");
    note(!keys.insert(record.key).second, "two records have one key");
    note(keys.size() > 1, "two records have different keys");
    streams.emplace(record.key, record.shard);
    note(streams.size() > keys.size(), "a key has two shards");
    for (int cuts = 0; beacon != file.beacons.end() && beacon->at <= end; ++beacon) {
      const std::size_t at = beacon->at;
      if (at == 0) continue;
      note(at == end, "a record ends at a beacon");
      note(at < end, "a beacon cuts a record");
      note(at < payload_at, "a beacon cuts a record before its payload");
      note(at > payload_at && at + kTrailer < end, "a beacon cuts a payload");
      note(at + kTrailer >= end && at < end, "a beacon cuts a record behind its payload");
      note(at < end && ++cuts > 1, "two beacons cut one record");
      note(!beacon->markers.empty(), "a beacon has markers");
      note(beacon->markers.size() > 1, "a beacon has several markers");
      note(!beacon->markers.empty() && beacon->markers.size() < streams.size(),
           "there are more streams than markers");
    }
  }
  return features;
}

}  // namespace

const Encoding kFileEncoding{lay_out_file, take_file_apart, features_of_file};

}  // namespace wirecheck::stream_file
