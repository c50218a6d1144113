#include "wirecheck/timestamp.h"

#include <algorithm>
#include <chrono>
#include <cstdlib>

namespace wirecheck {
namespace {

namespace chrono = std::chrono;

// A 0 stands for any digit.
constexpr Bytes kPattern = "0000-00-00T00:00:00.000000000";

struct Field {
  std::size_t start, size;
};
constexpr Field kYear{0, 4}, kMonth{5, 2}, kDay{8, 2}, kHour{11, 2}, kMinute{14, 2}, kSecond{17, 2},
    kFraction{20, 9};
constexpr std::size_t kWholeSize = kFraction.start - 1;

bool fits_pattern(Bytes text) {
  if (text.size() < kWholeSize || text.size() == kFraction.start) return false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char wanted = kPattern[std::min(i, kPattern.size() - 1)];
    if (wanted == '0' ? text[i] < '0' || text[i] > '9' : text[i] != wanted) return false;
  }
  return true;
}

// Digits past the end of `text` count as zeros.
int get(Field field, Bytes text) {
  int value = 0;
  for (std::size_t i = field.start; i < field.start + field.size; ++i) {
    value = (value * 10) + (i < text.size() ? text[i] - '0' : 0);
  }
  return value;
}

void put(Field field, std::int64_t value, std::string& text) {
  for (std::size_t i = field.start + field.size; value != 0; value /= 10) {
    text[--i] = static_cast<char>('0' + (value % 10));
  }
}

}  // namespace

std::optional<Timestamp> parse_timestamp(Bytes text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  if (!fits_pattern(text)) return std::nullopt;

  const auto date =
      chrono::year(get(kYear, text) * (negative ? -1 : 1)) / get(kMonth, text) / get(kDay, text);
  const chrono::hours hour(get(kHour, text));
  const chrono::minutes minute(get(kMinute, text));
  const chrono::seconds second(get(kSecond, text));
  if (!date.ok() || hour.count() > 23 || minute.count() > 59 || second.count() > 59) {
    return std::nullopt;
  }
  const chrono::sys_seconds time = chrono::sys_days(date) + hour + minute + second;
  return Timestamp{time.time_since_epoch().count(),
                   static_cast<std::uint32_t>(get(kFraction, text))};
}

std::string format_timestamp(Timestamp time) {
  const chrono::sys_seconds whole{chrono::seconds(time.seconds)};
  const chrono::sys_days midnight = chrono::floor<chrono::days>(whole);
  const chrono::year_month_day date(midnight);
  const chrono::hh_mm_ss clock(whole - midnight);
  const int year = static_cast<int>(date.year());

  std::string text(kPattern);
  put(kYear, std::abs(year), text);
  put(kMonth, static_cast<unsigned>(date.month()), text);
  put(kDay, static_cast<unsigned>(date.day()), text);
  put(kHour, clock.hours().count(), text);
  put(kMinute, clock.minutes().count(), text);
  put(kSecond, clock.seconds().count(), text);
  put(kFraction, time.nanoseconds, text);
  while (text.ends_with("000")) text.resize(text.size() - 3);
  if (text.ends_with('.')) text.pop_back();
  if (year < 0) text.insert(0, 1, '-');
  return text;
}

}  // namespace wirecheck
