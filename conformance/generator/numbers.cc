#include "generator/numbers.h"

#include <bit>

namespace wirecheck::gen {
namespace {

std::uint64_t power_of_ten(std::size_t exponent) {
  std::uint64_t power = 1;
  while (exponent-- > 0) power *= 10;
  return power;
}

// Wraps around, which is how 2^64 - 1 comes from 0.
std::uint64_t nudge(Choices& choices, std::uint64_t number) {
  return number + static_cast<std::uint64_t>(choices.pick({0, 0, 1, 1, -1, -1, 2, -2, 3, -3, -4}));
}

}  // namespace

std::size_t landmark_size(Choices& choices, std::size_t most) {
  // The top few octaves, since the smaller ones are drawn far more often anyway.
  const std::size_t power = std::bit_floor(most) >> choices.pick({0, 0, 1, 1, 2, 3, 4});
  std::size_t size = power;
  switch (choices.below(8)) {
    case 0:
    case 1:
      return choices.between(power / 2, most);
    case 2:
      for (size = 1; size * 10 <= std::min(most, 2 * power);) size *= 10;
      break;
    case 3:
      // Where the base64, or the hex of a request, reaches the power.
      size = choices.one_in(4) ? power / 2 : power / 4 * 3;
      size -= std::min(size, choices.below(9));
      break;
    default:
      break;
  }
  return std::min<std::uint64_t>(nudge(choices, size), most);
}

std::size_t any_size(Choices& choices) {
  const std::size_t roll = choices.below(10'000);
  if (roll < 7000) return choices.below(8);
  if (roll < 9000) return choices.below(24);
  // A limit can be any number, such as the 57 bytes of a MIME line.
  if (roll < 9350) return choices.below(roll < 9250 ? 130 : 520);
  if (roll < 9750) return landmark_size(choices, 300);
  if (roll < 9950) return landmark_size(choices, 10'100);
  return landmark_size(choices, roll < 9995 ? 140'000 : kDefaultMaxSize - 1000);
}

std::size_t any_position(Choices& choices, std::size_t last) {
  switch (choices.below(last < 16 ? 3 : 5)) {
    case 0:
      return 0;
    case 1:
      return last;
    case 3:
      return landmark_size(choices, last);
    case 4:
      return last - choices.below(8);
    default:
      return choices.between(0, last);
  }
}

std::uint64_t any_u64(Choices& choices) {
  switch (choices.below(8)) {
    case 0:
    case 1:
      return choices.below(12);
    case 2:
      return choices.below(100'000);
    case 3:
      return nudge(choices, choices.pick<std::uint64_t>(
                                {0, 1ULL << 31, 1ULL << 32, 1ULL << 53, 1ULL << 63}));
    case 4:
      return nudge(choices, std::uint64_t{1} << choices.below(64));
    case 5: {
      const std::uint64_t power = power_of_ten(choices.below(20));
      return nudge(choices, power * choices.pick({1U, 1U, 2U, 7U}));
    }
    default: {
      const std::uint64_t bits = choices.bits();
      return bits >> choices.below(48);
    }
  }
}

std::int64_t any_i64(Choices& choices) {
  const std::uint64_t bits = any_u64(choices);
  return static_cast<std::int64_t>(choices.one_in(3) ? -bits : bits);
}

}  // namespace wirecheck::gen
