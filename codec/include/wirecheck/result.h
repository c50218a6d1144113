// Errors are values: which rule broke, and at which byte.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <variant>

namespace wirecheck {

// Callers may store these numbers, so they never change: a new cause takes the next one.
enum class Cause : std::uint8_t {
  // Why seal refuses.
  block_too_large = 0,
  // Why a record opens as bare.
  no_prefix = 1,
  base64_character = 2,
  base64_padding = 3,
  base64_spare_bits = 4,
  block_size_missing = 5,
  block_past_end = 6,
  pair_incomplete = 7,
  name_not_utf8 = 8,
  // Why a frame, a message or a relay entry is rejected.
  no_colon = 9,
  length_not_decimal = 10,
  length_negative = 11,
  length_past_end = 12,
  length_not_canonical = 13,
  frame_missing = 14,
  trailing_bytes = 15,
  number_not_decimal = 16,
  number_out_of_range = 17,
  number_not_canonical = 18,
  // Why a message is not valid.
  from_empty = 19,
  from_too_long = 20,
  topic_empty = 21,
  topic_too_long = 22,
  topic_character = 23,
  kind_too_long = 24,
  ref_too_long = 25,
  body_empty = 26,
  body_too_long = 27,
  // Why a stream file is damaged.
  file_magic = 28,
  file_header_layout = 29,
  file_header_field = 30,
  record_key = 31,
  record_time = 32,
  record_checksum = 33,
  record_terminator = 34,
  record_length = 35,
  beacon_malformed = 36,
  beacon_disagrees = 37,
  file_header_cut = 38,
  record_cut = 39,
  beacon_cut = 40,
  // Why a pipe line cannot be read.
  line_not_utf8 = 41,
  line_key = 42,
  line_number = 43,
  line_extra_field = 44,
  // Why a pipe line cannot be written.
  unwritable_time = 45,
  unwritable_key = 46,
  unwritable_shard = 47,
  unwritable_empty = 48,
  unwritable_payload = 49,

  // Why a record cannot be written, besides its key or time.
  record_too_large = 50,

  // More reasons why a stream file is damaged.
  beacon_misplaced = 51,
  file_header_repeated = 52,
  records_ambiguous = 53,
  record_cut_over_records = 54,
};

struct Error {
  Cause cause;
  // Counted from the start of the input; for validation, from the start of the field.
  std::size_t offset;

  // The ID of the rule in the spec, such as "msg.length.bounds".
  std::string_view rule() const;
  // A phrase for people, such as "the length reaches past the end".
  std::string_view description() const;

  bool operator==(const Error&) const = default;
};

// A value, or the reason why there is none.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value) : state_(std::move(value)) {}
  Result(Error error) : state_(error) {}

  explicit operator bool() const { return state_.index() == 0; }

  // These throw std::bad_variant_access when asked for the side that is absent.
  const T& operator*() const& { return std::get<T>(state_); }
  T operator*() && { return std::get<T>(std::move(state_)); }
  const T* operator->() const { return &std::get<T>(state_); }
  const Error& error() const { return std::get<Error>(state_); }

 private:
  std::variant<T, Error> state_;
};

}  // namespace wirecheck
