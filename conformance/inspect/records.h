// What the readers find, and the printers show.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/colour.h"
#include "wirecheck/relay.h"
#include "wirecheck/rs.h"
#include "wirecheck/timestamp.h"

namespace wirecheck::inspect {

struct Flag {
  // Damage is bytes that cannot be read as what they were meant to be.
  enum Level : std::uint8_t { damage, warning };

  Level level;
  // From the start of the input.
  std::uint64_t offset;
  std::string_view rule;
  // Safe to print.
  std::string text;

  std::string_view level_name() const { return level == damage ? "damage" : "warning"; }
};

// `base` is where the error's offset counts from.
inline Flag flag_of(Flag::Level level, const Error& error, std::uint64_t base = 0) {
  return {level, base + error.offset, error.rule(), std::string(error.description())};
}

// What a carrier says about a record. One that came without a carrier has none of it.
struct Carriage {
  std::optional<std::uint64_t> line;
  std::optional<Bytes> key;
  std::optional<std::uint64_t> shard;
  std::optional<std::uint64_t> sequence;
  std::optional<Timestamp> time;
  bool internal = false;
  bool hidden = false;
  bool broadcast = false;
};

struct RsRecord {
  std::uint64_t offset = 0;
  Carriage carriage;
  rs::Opened opened;
  // An envelope's header block, as it was written.
  Bytes block;
  std::vector<Flag> flags;
};

struct MsgRecord {
  std::uint64_t offset = 0;
  // Without this, the entry has only its message.
  bool relayed = false;
  relay::Entry entry;
  Bytes bytes;
  bool valid = false;
  std::vector<Flag> flags;
};

// Calls `take` with the name and the bytes of each field that is not a number.
void each_field(const MsgRecord& record, const auto& take) {
  const auto& [author, session, message] = record.entry;
  if (record.relayed) {
    take("author", author);
    take("session", session);
  }
  take("from", message.from);
  take("topic", message.topic);
  take("kind", message.kind);
  take("ref", message.ref);
  take("body", message.body);
}

// For programs: one object and an LF each. docs/use/inspect.md lists the fields.
void put_json(const RsRecord& record, std::string& out);
void put_json(const MsgRecord& record, std::string& out);

// For people. Everything that came from the input is escaped.
void put_text(const RsRecord& record, const Palette& palette, std::string& out);
void put_text(const MsgRecord& record, const Palette& palette, std::string& out);

std::string flag_line(const Flag& flag, const Palette& palette);

}  // namespace wirecheck::inspect
