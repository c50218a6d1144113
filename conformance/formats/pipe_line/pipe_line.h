// What the files of this folder contribute to the rows in operations.cc.
#pragma once

#include "core/encoding.h"
#include "formats/carriage/carriage.h"
#include "wirecheck/pipe_line.h"

namespace wirecheck::pipe_line {

// The columns of a message that was read, and the size of one to write.
enum Column : std::uint8_t { kKey, kSequence, kShard, kSeconds, kNanoseconds, kPayload, kColumns };
inline constexpr std::size_t kColumnsToWrite = 3;

// read.cc
Reply answer_read(const Values& arguments);
RuleId subject_of_read(const Values& arguments);
Verdict compare_read(const Values& arguments, const Reply& expected, const Reply& actual);
Values nearest_read(const Values& arguments, const Values& actual);
Values meaning_of_read(const Values& arguments, const Values& results);

// write.cc
Reply answer_write(const Values& arguments);
RuleId subject_of_write(const Values& arguments);
Verdict compare_write(const Values& arguments, const Reply& expected, const Reply& actual);
Values nearest_write(const Values& arguments, const Values& actual);
Values meaning_of_written(const Values& arguments, const Values& results);

// generate.cc
Values generate_read(Choices& choices);
Values generate_write(Choices& choices);

// pieces.cc
extern const Encoding kLinesEncoding;
// For a line that `decode` refuses: `line.time` if its first field was meant as one.
RuleId rule_of_bad_line(Bytes text, const Error& error);

}  // namespace wirecheck::pipe_line
