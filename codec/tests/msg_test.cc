// What the golden vectors cannot show: views, errors, offsets and the order of problems.
#include "wirecheck/msg.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include "wirecheck/relay.h"

namespace wirecheck::msg {
namespace {

constexpr Message kMessage{1, 100, "a", "t", "", "", "hi"};
constexpr Bytes kEncoded = "1:13:1001:a1:t0:0:2:hi";

TEST(Msg, EncodesAndDecodes) {
  EXPECT_EQ(frame("é"), "2:é");
  EXPECT_EQ(encode(kMessage), kEncoded);
  EXPECT_EQ(*decode(kEncoded), kMessage);
  EXPECT_EQ(decode(kEncoded)->body.data(), kEncoded.data() + 20);
  EXPECT_EQ(*decode_owned(kEncoded), with_fields<std::string>(kMessage));
  EXPECT_EQ(decode_owned("").error().cause, Cause::frame_missing);
}

TEST(Msg, StartsAsZeroesAndEmptyFields) { EXPECT_EQ(encode(Message{}), "1:01:00:0:0:0:0:"); }

// Under AddressSanitizer, this also shows that encode reserves enough room.
TEST(Msg, RoundTripsWithEveryLengthLong) {
  const std::string field(100'000, 'a');
  const Message message{UINT64_MAX, INT64_MIN, field, field, field, field, field};
  EXPECT_EQ(*decode(encode(message)), message);
}

TEST(Msg, NamesTheCauseAndTheByte) {
  const std::pair<Bytes, Error> cases[] = {
      {"1:1", {Cause::frame_missing, 3}},
      {"1:17", {Cause::no_colon, 3}},
      {"1:1:", {Cause::length_not_decimal, 3}},
      {"1:11x:1", {Cause::length_not_decimal, 3}},
      {"1:11-:1", {Cause::length_not_decimal, 3}},
      {"1:1-1:1", {Cause::length_negative, 3}},
      {"-18446744073709551616:", {Cause::length_negative, 0}},
      {"1:12:1", {Cause::length_past_end, 3}},
      {"9223372036854775807:", {Cause::length_past_end, 0}},
      {"18446744073709551617:1", {Cause::length_past_end, 0}},
      {"1:101:1", {Cause::length_not_canonical, 3}},
      {"+1:1", {Cause::length_not_canonical, 0}},
      {"-0:", {Cause::length_not_canonical, 0}},
      {"02:1", {Cause::length_past_end, 0}},
      {"2:-0", {Cause::number_not_decimal, 2}},
      {"1::", {Cause::number_not_decimal, 2}},
      {"2:01", {Cause::number_not_canonical, 2}},
      {"21:018446744073709551615", {Cause::number_not_canonical, 3}},
      {"20:18446744073709551616", {Cause::number_out_of_range, 3}},
      {"1:119:9223372036854775808", {Cause::number_out_of_range, 6}},
      {"1:12:-0", {Cause::number_not_canonical, 5}},
      {"1:13:1001:a1:t0:0:2:hi\n", {Cause::trailing_bytes, 22}},
  };
  for (const auto& [input, error] : cases) EXPECT_EQ(decode(input).error(), error) << input;
  EXPECT_EQ(unframe("9:x").error().description(), "the length reaches past the end");
}

// `read(accepted)` must succeed exactly when each of the `needed` spellings is accepted.
void expect_needs(std::initializer_list<Spellings> needed, const auto& read) {
  const Spellings all[] = {kLeadingZeros, kPlusSign, kNegativeZero};
  EXPECT_TRUE(read(kAnySpelling));
  EXPECT_FALSE(read(kCanonical));
  for (const Spellings withheld : all) {
    Spellings accepted = kCanonical;
    for (const Spellings other : all) accepted |= other == withheld ? kCanonical : other;
    EXPECT_EQ(static_cast<bool>(read(accepted)), !std::ranges::contains(needed, withheld));
  }
}

TEST(Spellings, OfALengthAreAcceptedOnlyWhenAskedFor) {
  const auto check = [](Bytes input, std::initializer_list<Spellings> needed, Bytes value) {
    SCOPED_TRACE(input);
    expect_needs(needed, [&](Spellings accepted) { return unframe(input, accepted); });
    EXPECT_EQ(unframe(input, kAnySpelling)->value, value);
  };
  check("00:", {kLeadingZeros}, "");
  check("0009:123456789", {kLeadingZeros}, "123456789");
  check("010:0123456789", {kLeadingZeros}, "0123456789");
  check("+0:", {kPlusSign}, "");
  check("+01:ab", {kPlusSign, kLeadingZeros}, "a");
  check("-0:ab", {kNegativeZero}, "");
  check("-00:", {kNegativeZero, kLeadingZeros}, "");
}

TEST(Spellings, OfANumberAreAcceptedOnlyWhenAskedFor) {
  const auto check = [](const std::string& numbers, std::initializer_list<Spellings> needed,
                        const Message& message) {
    SCOPED_TRACE(numbers);
    const std::string input = numbers + "0:0:0:0:0:";
    expect_needs(needed, [&](Spellings accepted) { return decode(input, accepted); });
    EXPECT_EQ(*decode(input, kAnySpelling), message);
  };
  check("2:091:2", {kLeadingZeros}, {9, 2});
  check("21:0184467440737095516151:2", {kLeadingZeros}, {UINT64_MAX, 2});
  check("1:13:-05", {kLeadingZeros}, {1, -5});
  check("1:12:+2", {kPlusSign}, {1, 2});
  check("1:120:+9223372036854775807", {kPlusSign}, {1, INT64_MAX});
  check("1:12:+0", {kPlusSign}, {1, 0});
  check("1:12:-0", {kNegativeZero}, {1, 0});
  check("1:13:-00", {kNegativeZero, kLeadingZeros}, {1, 0});
  check("1:12:00", {kLeadingZeros}, {1, 0});
}

TEST(Spellings, ExcuseNothingElse) {
  for (const Bytes input : {"-1:ab", "-01:ab", "+-0:", "x0:", "x1:a", "0+1:a", "0"}) {
    EXPECT_FALSE(unframe(input, kAnySpelling)) << input;
  }
  EXPECT_FALSE(unframe("+01:ab", kPlusSign));
  EXPECT_FALSE(unframe("+01:ab", kLeadingZeros));
  EXPECT_FALSE(decode("2:+11:01:a1:t0:0:2:hi", kAnySpelling));
}

TEST(Msg, DecodesBackToBack) {
  const std::string input = std::string(kEncoded) + "rest";
  EXPECT_EQ(decode_front(input)->value, kMessage);
  EXPECT_EQ(decode_front(input)->rest, "rest");
  EXPECT_EQ(decode_front("rest").error().cause, Cause::no_colon);
}

TEST(Validate, ReportsTheFirstProblem) {
  const std::string huge(3000, '_');
  Message message{0, 0, "", "", huge, huge, ""};
  const auto expect_then_set = [&](Error error, Bytes& field, Bytes value) {
    EXPECT_EQ(validate(message), error);
    field = value;
  };
  expect_then_set({Cause::from_empty, 0}, message.from, huge);
  expect_then_set({Cause::from_too_long, 64}, message.from, "a");
  expect_then_set({Cause::topic_empty, 0}, message.topic, huge);
  expect_then_set({Cause::topic_too_long, 64}, message.topic, "a.B");
  expect_then_set({Cause::topic_character, 2}, message.topic, "a.b");
  expect_then_set({Cause::kind_too_long, 32}, message.kind, "");
  expect_then_set({Cause::ref_too_long, 256}, message.ref, "");
  expect_then_set({Cause::body_empty, 0}, message.body, huge);
  expect_then_set({Cause::body_too_long, 2048}, message.body, "b");
  EXPECT_EQ(validate(message), std::nullopt);
}

TEST(Relay, PutsItsValuesInFront) {
  const relay::Entry entry{"g1", "", kMessage};
  const std::string encoded = "2:g10:" + std::string(kEncoded);
  EXPECT_EQ(relay::encode(entry), encoded);
  EXPECT_EQ(*relay::decode(encoded), entry);
  EXPECT_EQ(*relay::decode_owned(encoded),
            (relay::OwnedEntry{"g1", "", with_fields<std::string>(kMessage)}));
  EXPECT_EQ(relay::decode_owned(encoded + "x").error(), (Error{Cause::trailing_bytes, 28}));
  const std::string twice = encoded + encoded;
  EXPECT_EQ(relay::decode_front(twice)->rest, encoded);
  EXPECT_EQ(relay::decode_front("2:g1").error(), (Error{Cause::frame_missing, 4}));
}

}  // namespace
}  // namespace wirecheck::msg
