#include "wirecheck/pipe_line.h"

#include <gtest/gtest.h>

#include <string>

namespace wirecheck::pipe_line {
namespace {

constexpr Timestamp kLeapDay{1'709'210'096};

TEST(PipeLine, ReadsEachShapeOfMetadata) {
  const std::pair<Bytes, Line> cases[] = {
      {"[2024-02-29T12:34:56 | k | 7] hi", {kLeapDay, "k", 7, {}, "hi"}},
      {"[2024-02-29T12:34:56]hi", {kLeapDay, {}, {}, {}, "hi"}},
      {"[\u00A0k\t|+007|18446744073709551615]\u3000hi", {{}, "k", 7, UINT64_MAX, "hi"}},
      {"[123] [x] hi \r", {{}, "123", {}, {}, "[x] hi \r"}},
      {"[k] \t", {{}, "k", {}, {}, " \t"}},
      {"[k]", {{}, "k", {}, {}, ""}},
  };
  for (const auto& [text, line] : cases) EXPECT_EQ(*decode(text), line) << text;
}

TEST(PipeLine, WithoutMetadataTheWholeLineIsThePayload) {
  for (const Bytes text : {"", " hi ", "[] x", "[k", " [k] x", "\uFEFF[k] x"}) {
    EXPECT_EQ(*decode(text), Line{.payload = text});
  }
}

TEST(PipeLine, NamesWhatUpstreamAbortsOn) {
  const std::pair<std::string, Error> cases[] = {
      {"[k] \xFF", {Cause::line_not_utf8, 4}},
      {"[ ]", {Cause::line_key, 1}},
      {"[1,2]", {Cause::line_key, 1}},
      {"[" + std::string(250, 'k') + "]", {Cause::line_key, 1}},
      {"[2024-02-29T12:34:56|2024-02-29T12:34:56]", {Cause::line_key, 21}},
      {"[k|]", {Cause::line_number, 3}},
      {"[k|-0]", {Cause::line_number, 3}},
      {"[k|1|18446744073709551616]", {Cause::line_number, 5}},
      {"[k|1|2|3]", {Cause::line_extra_field, 7}},
  };
  for (const auto& [text, error] : cases) EXPECT_EQ(decode(text).error(), error) << text;
}

TEST(PipeLine, NumbersEachKeyAndShard) {
  Numbering numbering;
  const std::pair<Bytes, std::uint64_t> lines[] = {{"[k]", 0},     {"[k|10]", 10},    {"[k]", 10},
                                                   {"[k|5|1]", 5}, {"[other]", 0},    {"[k]", 11},
                                                   {"x", 0},       {"[broadcast]", 1}};
  for (const auto& [text, sequence] : lines) EXPECT_EQ(numbering.next(*decode(text)), sequence);
}

TEST(PipeLine, WritesOnlyWhatReadsBack) {
  EXPECT_EQ(*encode({kLeapDay, "k", 7, {}, "hi "}), "[2024-02-29T12:34:56 | k | 7] hi \n");
  EXPECT_EQ(*encode({{}, "k", 1, 2, "hi"}), "[k | 1 | 2] hi\n");
  const std::pair<Line, Error> refused[] = {
      {{Timestamp{253'402'300'800}, "k", {}, {}, "x"}, {Cause::unwritable_time, 0}},
      {{.payload = "x"}, {Cause::unwritable_key, 0}},
      {{.key = "", .payload = "x"}, {Cause::unwritable_key, 0}},
      {{.key = "k]", .payload = "x"}, {Cause::unwritable_key, 0}},
      {{.key = "k", .shard = 1, .payload = "x"}, {Cause::unwritable_shard, 0}},
      {{.key = "k"}, {Cause::unwritable_empty, 0}},
      {{.key = "k", .payload = "\u2003x"}, {Cause::unwritable_payload, 0}},
      {{.key = "k", .payload = "x\ny"}, {Cause::unwritable_payload, 1}},
      {{.key = "k", .payload = "xy\xC0"}, {Cause::unwritable_payload, 2}},
  };
  for (const auto& [line, error] : refused) EXPECT_EQ(encode(line).error(), error);
}

TEST(Timestamp, ReadsWhatItWrites) {
  const std::pair<Bytes, Timestamp> cases[] = {
      {"1970-01-01T00:00:00", {}},
      {"1969-12-31T23:59:59.500", {-1, 500'000'000}},
      {"-9999-01-01T00:00:00.000001", {-377'705'116'800, 1000}},
      {"9999-12-31T23:59:59.999999999", {253'402'300'799, 999'999'999}},
  };
  for (const auto& [text, time] : cases) {
    EXPECT_EQ(parse_timestamp(text), time);
    EXPECT_EQ(format_timestamp(time), text);
  }
  EXPECT_EQ(parse_timestamp("+1970-01-01T00:00:00.1234567899"), (Timestamp{0, 123'456'789}));
}

TEST(Timestamp, RejectsOtherSpellingsAndUnrealDates) {
  for (const Bytes text :
       {"2023-02-29T00:00:00", "2024-13-01T00:00:00", "2024-01-01T24:00:00", "2024-01-01T00:60:00",
        "2016-12-31T23:59:60", "2024-01-01T00:00:00Z", "2024-01-01T00:00:00.",
        "2024-01-01t00:00:00", "2024-01-01T00:00", "12024-01-01T00:00:00", ""}) {
    EXPECT_FALSE(parse_timestamp(text)) << text;
  }
}

}  // namespace
}  // namespace wirecheck::pipe_line
