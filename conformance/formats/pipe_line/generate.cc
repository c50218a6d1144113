// Messages to write, and lines that are valid or one edit from it.
#include <fmt/format.h>

#include "formats/pipe_line/pipe_line.h"
#include "generator/numbers.h"
#include "generator/texts.h"
#include "wirecheck/text.h"

namespace wirecheck::pipe_line {
namespace {

// Without LF, and mostly UTF-8.
std::string any_payload(Choices& choices) {
  std::string text =
      choices.one_in(3) ? gen::any_text(choices) : gen::plain_text(choices, choices.between(1, 5));
  if (choices.one_in(8)) {
    const Bytes odd = choices.pick<Bytes>({"]", "[", "|", "[k] ", " | ", "\r", "%s", "\\n"});
    text.insert(gen::any_position(choices, text.size()), odd);
  }
  if (choices.one_in(8)) text += gen::whitespace_or_near_miss(choices);
  if (choices.one_in(10)) text.insert(0, gen::whitespace_or_near_miss(choices));
  if (choices.one_in(16)) text = choices.one_in(2) ? "" : gen::whitespace_or_near_miss(choices);
  std::erase(text, '\n');
  return choices.one_in(10) ? text : repair_utf8(text);
}

// Each number can be just out of its range.
std::string odd_date(Choices& choices) {
  const int year = choices.pick({2023, 2024, 1900, 2000, 2100, 1969, 1677, 1582, 999, 99, 4, 1, 0});
  const int month = choices.pick({2, 2, 2, 1, 4, 6, 9, 10, 11, 12, 13, 0});
  const int day = choices.pick({1, 10, 28, 29, 29, 30, 31, 32, 0});
  const char* const sign = choices.pick({"", "", "", "", "+", "-"});
  return fmt::format("{}{:04}-{:02}-{:02}T{}", sign, year, month, day,
                     choices.pick({"00:00:00", "23:59:59", "12:30:08", "09:08:07", "00:00:00",
                                   "24:00:00", "23:60:00", "23:59:60"}));
}

std::string any_time(Choices& choices, bool odd) {
  std::string text =
      choices.one_in(3)
          ? odd_date(choices)
          : format_timestamp({static_cast<std::int64_t>(carriage::any_seconds(choices))});
  if (choices.one_in(3)) {
    const Bytes digits = choices.pick<Bytes>({"0123456789", "0123456789", "9", "001"});
    text += ".0" + gen::text_from(choices, digits, choices.one_in(8) ? 30 : choices.below(12));
    if (text.back() != '0' && !choices.one_in(4)) text.erase(text.find('.') + 1, 1);
  }
  if (!odd) return text;
  switch (choices.below(5)) {
    case 0:
      return text + choices.pick({"Z", "z", "+00:00", "-01:00", "+0100", ".", ",5", " UTC"});
    case 1:
      return text.replace(text.find('T'), 1, choices.pick({" ", "t", "_"}));
    case 2:
      return text.substr(0, text.rfind(':'));
    case 3:
      return text.erase(choices.pick({0, 5, 8, 11, 14, 17}), 1);
    default:
      gen::edit_once(choices, text);
      return text;
  }
}

std::string any_number(Choices& choices, bool odd) {
  std::string text =
      std::to_string(choices.one_in(4) ? gen::any_u64(choices) : choices.pick({0, 1, 2, 10}));
  if (choices.one_in(16)) text = choices.pick({"18446744073709551615", "18446744073709551614"});
  if (choices.one_in(8))
    text.insert(0, choices.pick({"+", "0", "+00", "000000000000000000000000"}));
  if (!odd) return text;
  if (choices.one_in(2))
    return choices.pick({"", "+", "-0", "-1", "++1", "+ 1", "1 2", "1_0", "1.0", "1e1", "0x1", "1a",
                         "\u0661", "18446744073709551616"});
  gen::edit_once(choices, text);
  return text;
}

std::string any_padding(Choices& choices) {
  if (choices.one_in(3)) return gen::whitespace_or_near_miss(choices);
  return choices.pick({"", "", " ", "  ", "\t"});
}

std::string any_line(Choices& choices) {
  if (choices.one_in(6)) {
    const char* const start =
        choices.pick({"", "", "", "[", "[] ", "[]]", " [k] ", "\uFEFF[k] ", "[k "});
    return start + any_payload(choices);
  }
  const bool timed = choices.one_in(2);
  const std::size_t count =
      choices.one_in(40) ? 4 : choices.pick({1, 1, 1, 2, 2, 3, timed ? 0 : 3});
  const std::size_t odd = choices.one_in(6) ? choices.below(count + 1) : SIZE_MAX;
  Values fields;
  if (timed) fields.push_back(any_time(choices, odd == 0));
  if (count > 0)
    fields.push_back(odd == 1 ? carriage::odd_key(choices) : carriage::any_key(choices));
  for (std::size_t i = 2; i <= count; ++i) fields.push_back(any_number(choices, odd == i));
  if (choices.one_in(60)) fields.insert(fields.begin() + 1, any_time(choices, false));

  const bool padded = choices.one_in(4);
  std::string line;
  for (const std::string& field : fields) {
    line += line.empty() ? "[" : padded ? "|" : " | ";
    if (padded) line += any_padding(choices);
    line += field;
    if (padded) line += any_padding(choices);
  }
  line += "]" + (choices.one_in(6) ? any_padding(choices) : " ");
  return line + any_payload(choices);
}

}  // namespace

Values generate_read(Choices& choices) {
  Values arguments(1);
  for (std::size_t left = carriage::any_count(choices); left > 0; --left) {
    arguments[0] += any_line(choices);
    arguments[0] += choices.one_in(16) ? "\r\n" : left == 1 && choices.one_in(4) ? "" : "\n";
  }
  return arguments;
}

Values generate_write(Choices& choices) {
  const bool timed = choices.one_in(2);
  Values arguments;
  for (std::size_t left = carriage::any_count(choices); left > 0; --left) {
    arguments.push_back(choices.one_in(12) ? carriage::odd_key(choices)
                                           : carriage::any_key(choices));
    arguments.push_back(timed ? std::to_string(carriage::any_seconds(choices)) : "");
    arguments.push_back(choices.one_in(10) ? gen::any_text(choices) : any_payload(choices));
  }
  return arguments;
}

}  // namespace wirecheck::pipe_line
