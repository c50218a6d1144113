// Writes a stream file in one go, byte for byte as sea-streamer does. The caller does the I/O.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "wirecheck/stream_file.h"

namespace wirecheck::stream_file {

inline constexpr std::uint32_t kDefaultInterval = 1 << 20;

// What beacons say about the streams so far.
class Markers {
 public:
  void add(const Record& record, std::uint16_t payload_checksum);

  // Appends their number, and the markers of the streams whose turn it is.
  void put_next(std::uint32_t interval, std::string& out);

  // Empty if there has been no such stream.
  std::string marker_of(const std::string& key, std::uint64_t shard) const;

 private:
  struct Summary {
    std::uint64_t sequence = 0, time_ms = 0;
    std::uint16_t checksum = kEmptyChecksum;
  };
  using Streams = std::map<std::pair<std::string, std::uint64_t>, Summary>;

  static void put(const Streams::value_type& stream, std::string& out);

  Streams streams_;
  // The stream at `index_` in their order, so that a turn need not count from the first.
  Streams::key_type next_;
  std::size_t index_ = 0;
  std::uint64_t written_ = 0;
};

// Each call appends the file's next bytes to `out`, which the caller may empty between calls. One
// that fails appends nothing, and its error's offset is 0.
class Writer {
 public:
  // Refuses a header that would not be read back as it is.
  static Result<Writer> start(const Header& header, std::string& out);

  // Takes the record's identity and payload, and refuses them if a reader would.
  std::optional<Error> add(const Record& record, std::string& out);

  // The size of the file so far.
  std::uint64_t offset() const { return offset_; }

 private:
  explicit Writer(std::uint32_t interval) : interval_(interval) {}
  void put(Bytes bytes, std::uint64_t behind, std::string& out);

  std::uint32_t interval_;
  std::uint64_t offset_ = 0;
  Markers markers_;
  std::string head_;
};

inline Record end_marker(std::uint64_t time_ms) {
  return {.key = std::string(kInternalKey), .time_ms = time_ms, .payload = kEndOfStream};
}

// Appends the last `size` bytes of a number, most significant first.
void put_number(std::uint64_t number, int size, std::string& out);

}  // namespace wirecheck::stream_file
