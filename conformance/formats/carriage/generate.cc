#include <chrono>

#include "formats/carriage/carriage.h"
#include "generator/numbers.h"
#include "generator/texts.h"
#include "wirecheck/stream_key.h"
#include "wirecheck/text.h"

namespace wirecheck::carriage {

std::string any_key(Choices& choices) {
  constexpr Bytes kAlphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-";
  if (!choices.one_in(4))
    return choices.pick({"k", "k", "k", "b", "b", "K", "k1", "k-", "_", "ka"});
  if (choices.one_in(2)) {
    return choices.pick({"broadcast", "Broadcast", "123", "0", "2024-01-01", "2024-01-01T00", "-",
                         ".", "null", "constructor", "__proto__", "sea_streamer_internal"});
  }
  const std::size_t size = choices.one_in(4)
                               ? choices.pick<std::size_t>({127, 128, 248, kMaxStreamKeySize})
                               : choices.between(1, 12);
  return "k" + gen::text_from(choices, kAlphabet, size - 1);
}

std::string odd_key(Choices& choices) {
  if (choices.one_in(3)) return std::string(choices.pick({0, 250, 255, 256, 257}), 'k');
  std::string key = any_key(choices).substr(0, 20);
  (choices.one_in(2) ? gen::edit_once : gen::replace_one_byte)(choices, key);
  return repair_utf8(key.substr(0, 60));
}

std::uint64_t any_seconds(Choices& choices) {
  namespace chrono = std::chrono;
  if (choices.one_in(2)) return kOwnSeconds + choices.below(40'000'000);
  if (choices.one_in(3)) return gen::any_u64(choices) % (kLastSecond + 1);
  // Around the turn of a year, a leap day, noon and midnight.
  const chrono::year year(
      choices.pick({1971, 2000, 2021, 2024, 2025, 2038, 2100, 2262, 2400, 9999}));
  const chrono::sys_days day(year / choices.pick({1, 1, 3, 10, 12}) / 1);
  const std::int64_t away = choices.pick({0, -1, -86'400, 43'200, 46'800, 3'600, 2'678'399});
  return chrono::sys_seconds(day).time_since_epoch().count() + away;
}

std::size_t any_count(Choices& choices) {
  return choices.one_in(100) ? choices.spend(choices.between(8, 300))
                             : choices.pick({1, 1, 2, 2, 3, 4, 6, 0});
}

std::vector<Workload> workloads(const std::function<Values(std::size_t, std::size_t)>& arguments) {
  return {{"payload bytes", 1 << 20, [=](std::size_t size) { return arguments(1, size); }},
          {"messages", 1 << 13, [=](std::size_t count) { return arguments(count, 16); }}};
}

}  // namespace wirecheck::carriage
