// Pipe lines, straight from docs/spec/carriers.md.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "formats/rs/model.h"
#include "harness/model.h"
#include "support/split.h"

namespace wirecheck::model {
namespace {

constexpr std::int64_t kSecondsInADay = 86'400;

bool is_digits(Bytes text) {
  return !text.empty() && text.find_first_not_of("0123456789") == Bytes::npos;
}

bool is_line_key(Bytes key) {
  return !key.empty() && key.size() <= 249 &&
         key.find_first_not_of(
             "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789._-") == Bytes::npos;
}

int days_in(int year, int month) {
  const bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
  return month == 2                                              ? (leap ? 29 : 28)
         : month == 4 || month == 6 || month == 9 || month == 11 ? 30
                                                                 : 31;
}

std::int64_t days_before(int year, int month) {
  // Counted from a multiple of 400 before every year, so that the divisions round down.
  const auto since_origin = [](std::int64_t years) {
    return (years * 365) + ((years + 3) / 4) - ((years + 99) / 100) + ((years + 399) / 400);
  };
  std::int64_t days = since_origin(year + 10'000) - since_origin(1970 + 10'000);
  for (int earlier = 1; earlier < month; ++earlier) days += days_in(year, earlier);
  return days;
}

// Seconds and nanoseconds.
std::optional<Values> read_time(Bytes text) {
  const int sign = text.starts_with('-') ? -1 : 1;
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  std::string pattern(text.substr(0, 19));
  std::ranges::replace_if(pattern, [](char c) { return c >= '0' && c <= '9'; }, '0');
  if (pattern != "0000-00-00T00:00:00") return std::nullopt;
  if (text.size() > 19 && (text[19] != '.' || !is_digits(text.substr(20)))) return std::nullopt;
  const auto number = [&](std::size_t at, std::size_t size) {
    return *parse_number<int>(text.substr(at, size));
  };
  const int year = sign * number(0, 4), month = number(5, 2), day = number(8, 2);
  const int hour = number(11, 2), minute = number(14, 2), second = number(17, 2);
  if (month < 1 || month > 12 || day < 1 || day > days_in(year, month) || hour > 23 ||
      minute > 59 || second > 59)
    return std::nullopt;
  std::string fraction(text.substr(std::min<std::size_t>(20, text.size())));
  fraction.resize(9, '0');
  const int time_of_day = (hour * 3600) + (minute * 60) + second;
  return Values{
      std::to_string(((days_before(year, month) + day - 1) * kSecondsInADay) + time_of_day),
      std::to_string(*parse_number<int>(fraction))};
}

std::string write_time(std::int64_t seconds) {
  const std::int64_t days = seconds / kSecondsInADay, rest = seconds % kSecondsInADay;
  int year = 1970 + static_cast<int>(days / 366), month = 1;
  while (days_before(year + 1, 1) <= days) ++year;
  while (month < 12 && days_before(year, month + 1) <= days) ++month;
  return fmt::format("{}-{:02}-{:02}T{:02}:{:02}:{:02}", year, month,
                     days - days_before(year, month) + 1, rest / 3600, rest / 60 % 60, rest % 60);
}

std::string without_leading_whitespace(Bytes text) {
  const std::string trimmed = trim(std::string(text) + "x");
  return trimmed.substr(0, trimmed.size() - 1);
}

using Counters = std::map<std::pair<std::string, std::uint64_t>, std::uint64_t>;

// Nothing for a line that is passed over.
Values read_line(Bytes line, Counters& counters) {
  if (repair_utf8(line) != line) return {};
  Values fields;
  std::string payload(line);
  if (const std::size_t close = line.find(']');
      line.starts_with('[') && close != Bytes::npos && close != 1) {
    fields.emplace_back();
    for (const char byte : line.substr(1, close - 1)) {
      if (byte == '|') fields.emplace_back();
      if (byte != '|') fields.back() += byte;
    }
    for (std::string& field : fields) field = trim(field);
    payload = line.substr(close + 1);
    if (!std::string(trim(payload)).empty()) payload = without_leading_whitespace(payload);
  }
  const std::optional<Values> time = fields.empty() ? std::nullopt : read_time(fields[0]);
  if (time) fields.erase(fields.begin());
  if (fields.size() > 3 || (!fields.empty() && !is_line_key(fields[0]))) return {};
  std::vector<std::uint64_t> numbers;
  for (std::size_t i = 1; i < fields.size(); ++i) {
    const Bytes digits = Bytes(fields[i]).substr(fields[i].starts_with('+') ? 1 : 0);
    const auto number = parse_number<std::uint64_t>(digits);
    if (!is_digits(digits) || !number) return {};
    numbers.push_back(*number);
  }
  const std::uint64_t shard = numbers.size() == 2 ? numbers[1] : 0;
  std::uint64_t& counter = counters[{fields.empty() ? "broadcast" : fields[0], shard}];
  const std::uint64_t sequence = numbers.empty() ? counter : numbers[0];
  counter = numbers.empty() ? sequence + 1 : sequence;
  return {fields.empty() ? "" : fields[0], std::to_string(sequence), std::to_string(shard),
          time ? (*time)[0] : "",          time ? (*time)[1] : "",   payload};
}

Reply read_lines(const Values& arguments) {
  Reply reply;
  Counters counters;
  for (Bytes rest = arguments[0]; !rest.empty();)
    std::ranges::move(read_line(get_text_line(rest), counters), std::back_inserter(reply.fields));
  return reply;
}

Reply write_lines(const Values& arguments) {
  std::string lines;
  Counters counters;
  for (std::size_t i = 0; i < arguments.size(); i += 3) {
    const std::string &key = arguments[i], &payload = arguments[i + 2];
    if (!is_line_key(key) || payload.empty() || payload.contains('\n') ||
        repair_utf8(payload) != payload || without_leading_whitespace(payload) != payload)
      continue;
    const std::int64_t seconds =
        parse_number<std::int64_t>(arguments[i + 1]).value_or(1'700'000'000);
    lines +=
        fmt::format("[{} | {} | {}] {}\n", write_time(seconds), key, counters[{key, 0}]++, payload);
  }
  return {Status::ok, {lines}};
}

}  // namespace

std::span<const Row> pipe_line_rows() {
  static constexpr Row kRows[] = {{"line.read", "line.fields", read_lines,
                                   [](const Request& request, Seeds& seeds) {
                                     seeds.emplace_back("pipe_line", request.arguments[0]);
                                   }},
                                  {"line.write", "line.write", write_lines}};
  return kRows;
}

}  // namespace wirecheck::model
