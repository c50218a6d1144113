// sea-streamer's line for standard input and output. docs/spec/carriers.md has the rules.
//
//   [2024-05-01T12:00:00 | key | sequence | shard] payload
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "wirecheck/bytes.h"
#include "wirecheck/result.h"
#include "wirecheck/timestamp.h"

namespace wirecheck::pipe_line {

// What a line without a key is delivered under, to every subscription.
inline constexpr Bytes kBroadcastKey = "broadcast";

// Only what the line itself says.
struct Line {
  std::optional<Timestamp> time;
  std::optional<Bytes> key;
  std::optional<std::uint64_t> sequence;
  std::optional<std::uint64_t> shard;
  Bytes payload;

  bool operator==(const Line&) const = default;
};

// Returns views of `text`, and fails where upstream aborts. REQUIRES: `text` has no LF.
Result<Line> decode(Bytes text);

// Gives the line with its LF. Refuses one without a key, and one that would not be read back as it
// is. An error's offset counts from the start of the field at fault.
Result<std::string> encode(const Line& line);

// Gives each line of one pipe the sequence that it is delivered with.
class Numbering {
 public:
  std::uint64_t next(const Line& line);

 private:
  std::map<std::pair<std::string, std::uint64_t>, std::uint64_t> counters_;
};

}  // namespace wirecheck::pipe_line
