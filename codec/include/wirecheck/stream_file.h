// sea-streamer's stream file (.ss). docs/spec/carriers.md has the rules.
//
//   file       128-byte header, records; a beacon cuts in at each multiple of the beacon interval
//   record     identity, u32 size, payload, u16 checksum, CR
//   identity   u8 size, key, u64 shard, u64 sequence, u64 time
//   beacon     CR, u32 bytes of the record still to come, u8 count, markers, CR
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "wirecheck/bytes.h"
#include "wirecheck/result.h"
#include "wirecheck/source.h"

namespace wirecheck::stream_file {

// Two marks and the only version.
inline constexpr Bytes kMagic = "Ss\x01";
inline constexpr std::size_t kHeaderSize = 128;
inline constexpr Bytes kInternalKey = "SEA_STREAMER_INTERNAL";

inline constexpr Bytes kEndOfStream = "EOS";
// Of the record with which the crate starts a file.
inline constexpr Bytes kCrateKey = "ruststream-internal";
inline constexpr std::uint16_t kEmptyChecksum = 0xFFFF;

// CRC-16/CDMA2000, continued from the checksum of the bytes before these.
std::uint16_t checksum(Bytes bytes, std::uint16_t before = kEmptyChecksum);

struct Header {
  std::string name;
  std::uint64_t created_ms = 0;
  std::uint32_t beacon_interval = 0;
};

struct Record {
  // Where its first byte is in the file.
  std::uint64_t offset = 0;
  std::string key;
  std::uint64_t shard = 0;
  std::uint64_t sequence = 0;
  std::uint64_t time_ms = 0;
  Bytes payload;
  // Behind an end marker, where no subscription goes.
  bool hidden = false;
  // Damage that left the record readable, such as a wrong checksum.
  std::vector<Error> flaws;

  bool is_end_marker() const { return key == kInternalKey && payload == kEndOfStream; }
};

// Takes time in proportion to the file, and memory in proportion to its largest record. After
// corruption it reads ahead, and keeps a cache of up to 32 MiB and an index of those bytes.
class Reader {
 public:
  // `source` must outlive the reader.
  explicit Reader(Source& source);
  Reader(Reader&&) noexcept;
  ~Reader();

  // The next record, or the next damage outside any readable record, or nothing at the end. An
  // error's offset counts from the start of the file. A payload's view ends at the next call.
  std::optional<Result<Record>> next();

  // Where reading goes on. After an error, the bytes from its offset up to here were passed over.
  std::uint64_t offset() const { return offset_; }

  // Set once `next` has read it. Its interval is the one that the beacons so far have shown, if
  // that differs. A corrupt header has only an interval, which is the maximum before the first
  // beacon.
  const std::optional<Header>& header() const { return header_; }

 private:
  struct State;

  std::optional<Result<Record>> read_item();
  std::optional<Error> read_header();
  std::optional<Record> read_valid_record();
  std::optional<Result<Record>> read_without_due_beacon(bool is_truncated);
  std::optional<Result<Record>> recover();
  Record mark_hidden(Record record);

  Source& source_;
  std::optional<Header> header_;
  std::uint64_t offset_ = 0;
  bool finished_ = false;
  std::unique_ptr<State> state_;
};

}  // namespace wirecheck::stream_file
