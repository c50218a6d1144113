// A moment in UTC, and its spelling on a pipe line.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "wirecheck/bytes.h"

namespace wirecheck {

struct Timestamp {
  // Since 1970, without leap seconds.
  std::int64_t seconds = 0;
  std::uint32_t nanoseconds = 0;

  static constexpr Timestamp from_milliseconds(std::uint64_t count) {
    return {static_cast<std::int64_t>(count / 1000),
            static_cast<std::uint32_t>(count % 1000 * 1'000'000)};
  }

  // Whether it lies in the years -9999 to 9999, the only ones that can be spelled.
  constexpr bool in_range() const {
    return seconds >= -377'705'116'800 && seconds <= 253'402'300'799 && nanoseconds < 1'000'000'000;
  }

  bool operator==(const Timestamp&) const = default;
};

// YYYY-MM-DDTHH:MM:SS, with an optional sign before it and an optional fraction after it.
std::optional<Timestamp> parse_timestamp(Bytes text);

// The fraction has 3, 6 or 9 digits, or is left out if it is zero. REQUIRES: time.in_range().
std::string format_timestamp(Timestamp time);

}  // namespace wirecheck
