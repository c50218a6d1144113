// The agent message of gno.land/p/moul/agents/msg/v0. docs/spec/msg.md has the rules.
//
//   frame     decimal length in bytes, ':', value
//   message   seven frames: seq, height, from, topic, kind, ref, body
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "wirecheck/bytes.h"
#include "wirecheck/result.h"

namespace wirecheck::msg {

template <class Field>
struct BasicMessage {
  std::uint64_t seq = 0;
  std::int64_t height = 0;
  Field from{}, topic{}, kind{}, ref{}, body{};

  bool operator==(const BasicMessage&) const = default;
};
using Message = BasicMessage<Bytes>;
using OwnedMessage = BasicMessage<std::string>;

// Converts between Message and OwnedMessage.
template <class To, class From>
BasicMessage<To> with_fields(const BasicMessage<From>& m) {
  return {m.seq, m.height, To(m.from), To(m.topic), To(m.kind), To(m.ref), To(m.body)};
}

// Spellings of lengths and numbers that upstream reads although it never writes them. A reader
// takes the union of those that it should accept.
using Spellings = unsigned;
inline constexpr Spellings kCanonical = 0;
inline constexpr Spellings kLeadingZeros = 1;
inline constexpr Spellings kPlusSign = 2;
inline constexpr Spellings kNegativeZero = 4;
inline constexpr Spellings kAnySpelling = kLeadingZeros | kPlusSign | kNegativeZero;

// Something read from the front of the input, and the bytes after it.
template <class T>
struct Front {
  T value;
  Bytes rest;
};

// Writers return a view of `out`. Readers return views of their input, and never allocate.
Bytes frame(Bytes value, Buffer& out);
Result<Front<Bytes>> unframe(Bytes input, Spellings accepted = kCanonical);

Bytes encode(const Message& message, Buffer& out);
Result<Message> decode(Bytes input, Spellings accepted = kCanonical);
// For messages stored back to back.
Result<Front<Message>> decode_front(Bytes input, Spellings accepted = kCanonical);

// With results that own their bytes.
std::string frame(Bytes value);
std::string encode(const Message& message);
Result<OwnedMessage> decode_owned(Bytes input);

inline constexpr std::size_t kMaxFromSize = 64;
inline constexpr std::size_t kMaxTopicSize = 64;
inline constexpr std::size_t kMaxKindSize = 32;
inline constexpr std::size_t kMaxRefSize = 256;
inline constexpr std::size_t kMaxBodySize = 2048;

// The first problem, or nothing if a relay would take the message.
std::optional<Error> validate(const Message& message);

}  // namespace wirecheck::msg
