#include "wirecheck/result.h"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace wirecheck {
namespace {

struct Explanation {
  Cause cause;
  std::string_view rule;
  std::string_view description;
};

using enum Cause;
constexpr Explanation kExplanations[] = {
    {block_too_large, "rs.seal.block-limit", "the header block is 4 GiB or more"},
    {no_prefix, "rs.open.prefix", "the record starts with neither rs1: nor rs2:"},
    {base64_character, "rs.open.base64", "a character is not base64"},
    {base64_padding, "rs.open.base64", "the base64 is not padded correctly"},
    {base64_spare_bits, "rs.open.base64", "the spare bits of the base64 are not zero"},
    {block_size_missing, "rs.open.length", "the envelope is too short to hold the block's size"},
    {block_past_end, "rs.open.length", "the header block reaches past the end"},
    {pair_incomplete, "rs.open.malformed", "the rs2 block ends inside a header"},
    {name_not_utf8, "rs.open.malformed", "a header's name is not UTF-8"},
    {no_colon, "msg.length.colon", "no colon follows the length"},
    {length_not_decimal, "msg.length.digits", "the length is not a decimal number"},
    {length_negative, "msg.length.negative", "the length is negative"},
    {length_past_end, "msg.length.bounds", "the length reaches past the end"},
    {length_not_canonical, "msg.length.canonical", "the length has a sign or a leading zero"},
    {frame_missing, "msg.decode.count", "the input ends before the last field"},
    {trailing_bytes, "msg.decode.trailing", "bytes follow the last field"},
    {number_not_decimal, "msg.number.digits", "the number is not decimal"},
    {number_out_of_range, "msg.number.range", "the number does not fit in 64 bits"},
    {number_not_canonical, "msg.number.canonical", "the number has a needless sign or zero"},
    {from_empty, "msg.validate.from", "from is empty"},
    {from_too_long, "msg.validate.from", "from is over 64 bytes"},
    {topic_empty, "msg.validate.topic", "topic is empty"},
    {topic_too_long, "msg.validate.topic", "topic is over 64 bytes"},
    {topic_character, "msg.validate.alphabet", "topic has a byte outside a-z, 0-9, '.' and '-'"},
    {kind_too_long, "msg.validate.kind", "kind is over 32 bytes"},
    {ref_too_long, "msg.validate.ref", "ref is over 256 bytes"},
    {body_empty, "msg.validate.body", "body is empty"},
    {body_too_long, "msg.validate.body", "body is over 2048 bytes"},
    {file_magic, "file.header", "the file does not start with the bytes 53 73 01"},
    {file_header_layout, "file.header", "the header holds no beacon interval of 128 or more"},
    {file_header_field, "file.header", "the header's name is not UTF-8, or its time is past 9999"},
    {record_key, "file.identity", "the record's key is not a stream key"},
    {record_time, "file.identity", "the record's time is past the year 9999"},
    {record_checksum, "file.checksum", "the payload does not match its checksum"},
    {record_terminator, "file.record", "the record does not end with CR"},
    {record_length, "file.record", "the record does not end where its length says"},
    {beacon_malformed, "file.beacon", "the beacon is malformed"},
    {beacon_disagrees, "file.remaining", "the beacon disagrees about where the record ends"},
    {file_header_cut, "file.torn-tail", "the file ends inside its header"},
    {record_cut, "file.torn-tail", "the file ends inside a record"},
    {beacon_cut, "file.torn-tail", "the file ends without the whole of a beacon that is due"},
    {line_not_utf8, "line.utf8", "the line is not UTF-8"},
    {line_key, "line.fields", "the field is neither a first timestamp nor a stream key"},
    {line_number, "line.fields", "the sequence or shard is not an unsigned 64-bit number"},
    {line_extra_field, "line.fields", "a field follows the shard"},
    {unwritable_time, "line.refuse", "the time is outside the years -9999 to 9999"},
    {unwritable_key, "line.refuse", "the key is not 1 to 249 of A-Z, a-z, 0-9, '.', '_' and '-'"},
    {unwritable_shard, "line.refuse", "a shard needs a sequence"},
    {unwritable_empty, "line.refuse", "a line cannot carry an empty record"},
    {unwritable_payload, "line.refuse", "the record has leading whitespace, LF or invalid UTF-8"},
    {record_too_large, "file.record", "the record would have 4 GiB or more"},
    {beacon_misplaced, "file.beacon", "a beacon is not where the interval puts it"},
    {file_header_repeated, "file.record", "another file's header starts here"},
    {records_ambiguous, "file.record",
     "the record is corrupt, and the records that seem to be inside it may not be the file's own"},
    {record_cut_over_records, "file.torn-tail",
     "the file ends inside a record, and the records that seem to be inside it may not be the "
     "file's own"},
};

// A cause is its own index, so the table must list every one of them in order.
static_assert(std::ranges::all_of(kExplanations, [](const Explanation& row) {
  return &row - kExplanations == static_cast<std::ptrdiff_t>(row.cause);
}));

const Explanation& explain(Cause cause) { return kExplanations[std::to_underlying(cause)]; }

}  // namespace

std::string_view Error::rule() const { return explain(cause).rule; }

std::string_view Error::description() const { return explain(cause).description; }

}  // namespace wirecheck
