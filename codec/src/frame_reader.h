// Reads the frames of `msg` messages and relay entries.
#pragma once

#include <cstddef>
#include <cstdint>

#include "decimal.h"
#include "wirecheck/msg.h"

namespace wirecheck::msg {

// Each get function advances, or returns false and leaves the reason in error(). They are forced
// inline so that the reader lives in registers.
class FrameReader {
 public:
  FrameReader(Bytes input, Spellings accepted)
      : begin_(input.data()), at_(begin_), end_(begin_ + input.size()), accepted_(accepted) {}

  Bytes rest() const { return {at_, end_}; }
  Error error() const { return error_; }

  [[gnu::always_inline]] bool get_frame(Bytes& value) {
    if (!parse_frame(rest(), value)) [[unlikely]] {
      if (!take(parse_odd_frame(rest(), accepted_), at_, value)) return false;
    }
    at_ = value.data() + value.size();
    return true;
  }

  // A frame that is one of several.
  [[gnu::always_inline]] bool get_field(Bytes& value) {
    if (at_ == end_) [[unlikely]] {
      return fail(Cause::frame_missing, at_);
    }
    return get_frame(value);
  }

  [[gnu::always_inline]] bool get_message(Message& message) {
    return get_seq(message.seq) && get_height(message.height) && get_field(message.from) &&
           get_field(message.topic) && get_field(message.kind) && get_field(message.ref) &&
           get_field(message.body);
  }

  bool get_end() { return at_ == end_ || fail(Cause::trailing_bytes, at_); }

 private:
  [[gnu::always_inline]] bool get_seq(std::uint64_t& seq) {
    Bytes text;
    if (!get_field(text)) return false;
    if (!parse_number(text, UINT64_MAX, seq)) [[unlikely]] {
      return take(parse_odd_number(text, UINT64_MAX, accepted_), text.data(), seq);
    }
    return true;
  }

  [[gnu::always_inline]] bool get_height(std::int64_t& height) {
    Bytes text;
    if (!get_field(text)) return false;
    std::uint64_t bits = 0;
    if (!parse_number(text, INT64_MAX, bits)) [[unlikely]] {
      if (!take(parse_odd_height(text, accepted_), text.data(), bits)) return false;
    }
    height = static_cast<std::int64_t>(bits);
    return true;
  }

  // Keeps the value that was parsed at `where`, or the error.
  template <class T>
  [[gnu::always_inline]] bool take(const Result<T>& parsed, const char* where, T& value) {
    if (!parsed) return fail(parsed.error().cause, where);
    value = *parsed;
    return true;
  }

  bool fail(Cause cause, const char* where) {
    error_ = {cause, static_cast<std::size_t>(where - begin_)};
    return false;
  }

  const char* begin_;
  const char* at_;
  const char* end_;
  Spellings accepted_;
  Error error_{};
};

}  // namespace wirecheck::msg
