#include "wirecheck/result.h"

#include <gtest/gtest.h>

namespace wirecheck {
namespace {

TEST(Cause, KeepsItsReleasedNumbers) {
  using enum Cause;
  // Only ever add to the end.
  // clang-format off
  const Cause in_order[] = {
      block_too_large, no_prefix, base64_character, base64_padding, base64_spare_bits,
      block_size_missing, block_past_end, pair_incomplete, name_not_utf8, no_colon,
      length_not_decimal, length_negative, length_past_end, length_not_canonical, frame_missing,
      trailing_bytes, number_not_decimal, number_out_of_range, number_not_canonical, from_empty,
      from_too_long, topic_empty, topic_too_long, topic_character, kind_too_long, ref_too_long,
      body_empty, body_too_long, file_magic, file_header_layout, file_header_field, record_key,
      record_time, record_checksum, record_terminator, record_length, beacon_malformed,
      beacon_disagrees, file_header_cut, record_cut, beacon_cut, line_not_utf8, line_key,
      line_number, line_extra_field, unwritable_time, unwritable_key, unwritable_shard,
      unwritable_empty, unwritable_payload, record_too_large};
  // clang-format on
  int number = 0;
  for (const Cause cause : in_order) EXPECT_EQ(static_cast<int>(cause), number++);
}

}  // namespace
}  // namespace wirecheck
