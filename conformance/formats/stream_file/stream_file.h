// What the files of this folder contribute to the rows in operations.cc.
#pragma once

#include "core/encoding.h"
#include "formats/carriage/carriage.h"
#include "wirecheck/stream_file_writer.h"

namespace wirecheck::stream_file {

enum Column : std::uint8_t { kKey, kSequence, kShard, kTime, kPayload, kColumns };

inline constexpr std::uint64_t kOwnTime = carriage::kOwnSeconds * 1000;
inline constexpr std::uint64_t kLastTime = (carriage::kLastSecond * 1000) + 999;
inline constexpr Bytes kOwnName = "stream.ss";

// It views the row's payload.
Record record_in(carriage::Row row);
void add_row(const Record& record, Values& values);

// read.cc
Reply answer_read(const Values& arguments);
RuleId subject_of_read(const Values& arguments);
Verdict compare_read(const Values& arguments, const Reply& expected, const Reply& actual);
Values nearest_read(const Values& arguments, const Values& actual);
// The first that a subscription would meet.
std::optional<Error> find_damage(Bytes file);

// write.cc
Reply answer_write(const Values& arguments);
RuleId subject_of_write(const Values& arguments);
Verdict compare_write(const Values& arguments, const Reply& expected, const Reply& actual);
Values nearest_write(const Values& arguments, const Values& actual);
Values meaning_of_written(const Values& arguments, const Values& results);

// generate.cc
Values generate_read(Choices& choices);
Values generate_write(Choices& choices);

// large_files.cc
LazyArguments make_large_reads();
LazyArguments make_large_writes();

// pieces.cc
extern const Encoding kFileEncoding;

}  // namespace wirecheck::stream_file
