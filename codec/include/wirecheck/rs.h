// The header envelope of the Rust crate ruststream-sea-file. docs/spec/rs.md has the rules.
//
//   bare   the payload itself
//   rs1    "rs1:" base64(u32 size, block, payload)    block: name ": " value LF ...
//   rs2    "rs2:" base64(u32 size, block, payload)    block: u32 size, name, u32 size, value ...
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "wirecheck/bytes.h"
#include "wirecheck/headers.h"
#include "wirecheck/result.h"

namespace wirecheck::rs {

enum class Medium : std::uint8_t { file, pipe };
enum class Form : std::uint8_t { bare, rs1, rs2 };

inline constexpr Bytes kSequenceHeader = "stream-sequence";

// What open and deliver give. Its views point into itself, or into the record if that is bare.
struct Opened {
  Form form = Form::bare;
  Headers headers;
  Bytes payload;
  // Set exactly when the form is bare. The offset counts bytes of the record.
  std::optional<Error> why_bare;

  struct {
    Buffer record, decoded, repaired, sequence;
  } storage;
};

// Gives the record: a view of `payload` if it is bare, and of `out` otherwise. Fails on a block of
// 4 GiB, and on a name that is not UTF-8, which no reader could return.
Result<Bytes> seal(Medium medium, const Headers& headers, Bytes payload, Buffer& out);

// Never fails: whatever is not a well-formed envelope is a bare payload.
void open(Bytes record, Opened& out);

// Opens, and sets the header stream-sequence.
void deliver(std::uint64_t sequence, Bytes record, Opened& out);

// The same three, with results that own their bytes.
Result<std::string> seal(Medium medium, const Headers& headers, Bytes payload);
Opened open(Bytes record);
Opened deliver(std::uint64_t sequence, Bytes record);

}  // namespace wirecheck::rs
