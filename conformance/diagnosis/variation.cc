#include "diagnosis/variation.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "diagnosis/pattern.h"
#include "generator/content.h"
#include "generator/texts.h"
#include "support/escape.h"
#include "support/split.h"

namespace wirecheck {
namespace {

using Wide = __int128_t;

// The longest run in which every character is tried at every place.
constexpr std::size_t kMostVaried = 4;

// Nothing unless it is spelled as a number is written, and of no absurd size.
std::optional<Wide> read_number(Bytes text) {
  const Bytes digits = text.substr(text.starts_with('-') ? 1 : 0);
  if (digits.empty() || digits.size() > 36 || digits.find_first_not_of("0123456789") != Bytes::npos)
    return std::nullopt;
  Wide number = 0;
  for (const char digit : digits) number = (number * 10) + (digit - '0');
  if (text.starts_with('-')) number = -number;
  return fmt::to_string(number) == text ? std::optional(number) : std::nullopt;
}

std::string name_of_number(Wide number) {
  const Wide magnitude = number < 0 ? -number : number;
  for (int power = 15; power < 120; ++power) {
    const Wide off = (magnitude - (Wide{1} << power)) * (number < 0 ? -1 : 1);
    if (off < -64 || off > 64) continue;
    return fmt::format(
        "{}2^{}{}", number < 0 ? "-" : "", power,
        off == 0 ? "" : fmt::format(" {} {}", off < 0 ? '-' : '+', off < 0 ? -off : off));
  }
  return fmt::to_string(number);
}

char swap_case(char byte) { return std::isalpha(byte & 0xFF) != 0 ? byte ^ 0x20 : byte; }

// The greatest from `yes` towards `no` that still holds, if that changes only once.
template <class Number>
Number bisect(Number yes, Number no, const auto& holds) {
  while (yes + 1 != no && no + 1 != yes) {
    const Number middle = yes < no ? yes + ((no - yes) / 2) : no + ((yes - no) / 2);
    (holds(middle) ? yes : no) = middle;
  }
  return yes;
}

const std::vector<std::string>& alphabet() {
  static const auto all = [] {
    std::set<std::string> characters;
    for (char32_t code = 0; code < 0x100; ++code)
      characters.insert({{static_cast<char>(code)}, to_utf8(code)});
    for (const char32_t code : {0x300, 0x308, 0x323, 0x200C, 0x200D, 0xFE0F, 0x1F468})
      characters.insert(to_utf8(code));
    for (const std::string& odd : gen::odd_characters()) {
      if (Bytes rest = odd; get_character(rest).code_point) characters.insert(odd);
    }
    return std::vector(characters.begin(), characters.end());
  }();
  return all;
}

}  // namespace

std::vector<Trait> Variation::traits() const {
  if (numeric && read_number(value)) return {vary_number()};
  const Bytes filler = numeric ? "0123456789" : "a";
  std::size_t begin = value.find_first_not_of(filler), end = value.find_last_not_of(filler) + 1;
  if (numeric) {
    if (value.empty() || value.size() > 36) return {vary_size()};
    return begin == Bytes::npos ? vary_text(0, 1) : vary_text(begin, end);
  }
  // The filler can be part of what matters.
  const auto needs_a = [&](std::size_t from, std::size_t to) {
    return from < to && !fails(std::string(value).replace(from, to - from, to - from, 'b'));
  };
  if (begin == Bytes::npos)
    return value.size() > 8 || !needs_a(0, value.size()) ? std::vector{vary_size()}
                                                         : vary_text(0, value.size());
  while (begin > 0 && needs_a(begin - 1, begin)) --begin;
  while (end < value.size() && needs_a(end, end + 1)) ++end;
  // A long run is not varied character by character, so drop an end for which others would do.
  while (end > begin + kMostVaried && end < begin + 64 && !sparing) {
    Values others;
    for (const char other : Bytes("BEQgw2")) {
      if (std::tolower(other) != std::tolower(value[end - 1] & 0xFF))
        others.push_back(std::string(value).replace(end - 1, 1, 1, other));
    }
    if (!std::ranges::contains(trial(others), true)) break;
    --end;
  }
  return vary_text(begin, end);
}

Trait Variation::vary_size() const {
  const std::size_t size = value.size();
  const auto fails_at = [&](std::size_t other) {
    return trial({std::string(other, numeric ? value.empty() ? '1' : value[0] : 'a')})[0].value_or(
        true);
  };
  if (size == 0) return size_trait(label, 0, 0);
  // Shrinking may have run out of time before it got there.
  const std::size_t least = !fails_at(size - 1) ? size : bisect<std::size_t>(size, 0, fails_at);
  if (!fails_at(size + 1) && least == size) {
    if (size == 1 || !fails_at(2 * size) || !fails_at(3 * size))
      return size_trait(label, size, size);
    Trait multiple = size_trait(label, size, size);
    multiple.phrase = "has a multiple of " + counted(size, "byte");
    multiple.of_item = [size](const View::Item& item) {
      return item.size > 0 && item.size % size == 0;
    };
    return multiple;
  }
  const std::size_t far = size + std::min<std::size_t>(size + 7, 70'000);
  return size_trait(label, least,
                    fails_at(far) || fails_at(far + 1) ? SIZE_MAX : bisect(size, far, fails_at));
}

Trait Variation::vary_number() const {
  const Wide number = *read_number(value);
  const Wide sign = number < 0 ? -1 : 1;
  const auto fails_at = [&](Wide magnitude) { return fails(fmt::to_string(sign * magnitude)); };
  Wide least = sign * number;
  // A number that wraps round fails first just past the power where it does, and not in between.
  for (Wide power = 1 << 8; 2 * power <= least && !sparing; power <<= 8) {
    if (fails_at(power + (least % power))) least = power + (least % power);
  }
  if (least > 0 && fails_at(least - 1)) least = fails_at(0) ? 0 : bisect<Wide>(least, 0, fails_at);

  std::vector<Wide> rungs = {least + 1, least + 2};
  for (int power = 1; power <= (sparing ? 0 : 72); ++power)
    rungs.insert(rungs.end(), {(Wide{1} << power) - 1, (Wide{1} << power) + 1});
  rungs.insert(rungs.end(), {(least * 3) + 1, (least * 1000) + 1});
  std::erase_if(rungs, [&](Wide rung) { return rung <= least; });
  std::ranges::sort(rungs);
  Values texts;
  for (const Wide rung : rungs) texts.push_back(fmt::to_string(sign * rung));
  const std::vector<std::optional<bool>> results = trial(texts);
  const std::size_t after_last =
      results.rend() - std::ranges::find(results.rbegin(), results.rend(), true);
  const bool ends =
      std::count(results.begin() + after_last, results.end(), false) > (after_last == 0 ? 0 : 2);
  const Wide most = !ends             ? Wide{1} << 125
                    : after_last == 0 ? least
                                      : bisect(rungs[after_last - 1], rungs[after_last], fails_at);

  // From a power of ten on, it is the room for the digits that runs out.
  const std::string first = fmt::to_string(sign * least);
  if (!ends && least > 99 && fmt::to_string(least).find_first_not_of('0', 1) == Bytes::npos &&
      first[sign < 0 ? 1 : 0] == '1') {
    return size_trait(label, first.size(), SIZE_MAX, "character");
  }
  // Its two ends say nothing of what lies between them.
  Values between;
  for (int step = 1; ends && !sparing && step <= 10 && most - least > 20; ++step) {
    for (const Wide start : {least, least + ((most - least) / 11 * step)})
      between.push_back(fmt::to_string(sign * (start + std::min<Wide>(step, most - start))));
  }
  const std::string_view gaps =
      std::ranges::contains(trial(between), false) ? " (but not all of those)" : "";
  const std::string from = name_of_number(sign * least), to = name_of_number(sign * most);
  return {.kind = Trait::Kind::number,
          .phrase = most == least ? "is " + from
                    : ends        ? fmt::format("is from {} to {}{}", sign < 0 ? to : from,
                                                sign < 0 ? from : to, gaps)
                                  : fmt::format("is {} or {}", from, sign < 0 ? "less" : "more"),
          .label = label,
          .of_item =
              [=](const View::Item& item) {
                const std::optional<Wide> other = read_number(item.bytes);
                return other && sign * *other >= least && sign * *other <= most;
              },
          .bound = static_cast<double>(least)};
}

std::vector<Trait> Variation::vary_text(std::size_t begin, std::size_t end) const {
  std::string before = value.substr(0, begin), after = value.substr(end);
  const std::string run = value.substr(begin, end - begin);
  Values characters;
  for (Bytes rest = run; !rest.empty();) characters.emplace_back(get_character(rest).bytes);
  // In a long run that only repeats a few characters, their number matters and not their order.
  const bool repeats =
      characters.size() > 8 && std::set(characters.begin(), characters.end()).size() <= 3;

  Place place;
  if (numeric) {
    if (run == "0") place = {.most_before = 0, .least_after = 1};
  } else if (!repeats) {
    const bool later = fails("b" + value), earlier = fails(value + "b");
    const bool inside = later && earlier && fails("b" + value + "b");
    place = {begin, later ? SIZE_MAX : begin, after.size(),
             earlier || !after.empty() ? SIZE_MAX : 0, later && earlier && !inside && value == run};
    // At an edge, other characters fail for reasons of their own.
    if (inside && value == run) before = after = "b";
  }

  std::string swapped = run;
  std::ranges::transform(run, swapped.begin(), swap_case);
  const bool any_case =
      characters.size() > kMostVaried && swapped != run && fails(before + swapped + after);

  std::vector<CharacterSet> sets;
  for (std::size_t i = 0; i < (repeats ? 1 : characters.size()); ++i) {
    Values candidates;
    if (characters.size() <= kMostVaried && value.size() < 20'000) candidates = alphabet();
    if (characters.size() == 1 && !candidates.empty())
      candidates.insert(candidates.end(), more_characters.begin(), more_characters.end());
    if (sparing)
      std::erase_if(candidates, [n = 0](const std::string&) mutable { return n++ % 24 != 0; });
    Values values;
    for (const std::string& candidate : candidates) {
      Values edited = characters;
      edited[i] = candidate;
      values.push_back(fmt::format("{}{}{}", before, fmt::join(edited, ""), after));
    }
    const std::vector<std::optional<bool>> results = trial(values);
    std::map<std::string, bool> tried = {{characters[i], true}};
    if (any_case && characters[i].size() == 1) tried[{swap_case(characters[i][0])}] = true;
    for (std::size_t k = 0; k < results.size(); ++k) {
      // Next to a byte that is no character, it may have become part of one.
      if (results[k]) tried.emplace(candidates[k], *results[k]);
    }
    sets.emplace_back(tried);
  }
  std::vector<Trait> traits = {text_trait(label, std::move(sets), place)};
  if (repeats) traits.push_back(size_trait(label, value.size(), SIZE_MAX));
  return traits;
}

}  // namespace wirecheck
