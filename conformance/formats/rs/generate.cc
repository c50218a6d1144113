// Messages to seal, and records to open: those that seal writes, valid ones that it never would,
// and ones that are one edit from valid.
#include <algorithm>

#include "formats/rs/rs.h"
#include "generator/content.h"
#include "generator/numbers.h"
#include "generator/texts.h"
#include "wirecheck/text.h"

namespace wirecheck::rs {
namespace {

// Upstream's open is quadratic in the count, so few cases go past the first of these.
constexpr std::size_t kManyHeaders = 1000, kMostHeaders = 4200;

std::string any_payload(Choices& choices) {
  if (!choices.one_in(10)) return gen::any_text(choices);
  std::string inner = gen::text_of_size(choices, choices.below(8));
  if (choices.one_in(2)) {
    return choices.pick({"rs1:", "rs2:", "rs1", "RS1:", "rs3:", "rs0:", "rs10:", " rs1:"}) + inner;
  }
  for (std::size_t depth = choices.pick({1U, 1U, 1U, 2U}); depth > 0; --depth) {
    const Form form = choices.one_in(3) ? Form::rs2 : Form::rs1;
    inner = wrap(form, sized(form == Form::rs1 && choices.one_in(2) ? "k: v\n" : "") + inner);
  }
  return inner;
}

void scatter_capitals(Choices& choices, std::string& name) {
  const std::uint64_t where = choices.one_in(3) ? UINT64_MAX : choices.bits();
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (name[i] >= 'a' && name[i] <= 'z' && (where >> i % 64 & 1) != 0) name[i] -= 'a' - 'A';
  }
}

std::string any_name(Choices& choices) {
  std::string name =
      choices.one_in(2) ? gen::any_text(choices) : gen::plain_text(choices, choices.between(1, 8));
  if (choices.one_in(8)) scatter_capitals(choices, name);
  // Dropping what is invalid keeps to the budget, where replacing it would not.
  name.resize(utf8_prefix_size(name));
  return name;
}

std::size_t any_header_count(Choices& choices) {
  const std::size_t roll = choices.below(1000);
  if (roll < 930) return choices.pick({0U, 0U, 0U, 1U, 1U, 1U, 1U, 2U, 2U, 3U});
  const std::size_t most = roll < 995                         ? 130
                           : roll < 999 || !choices.one_in(3) ? kManyHeaders
                                                              : kMostHeaders;
  const std::size_t count = roll < 975 ? choices.between(4, 12) : gen::landmark_size(choices, most);
  return std::min(count, choices.budget() / 8);
}

void add_lookalike_headers(Choices& choices, Values& values) {
  const auto& [one, other] = gen::lookalike_names()[choices.below(gen::lookalike_names().size())];
  for (const std::string& name : {one, other}) {
    values.push_back(name);
    values.push_back(gen::plain_text(choices, 2));
  }
}

// Appends names and values in turn. One header is drawn freely and the others are mostly plain, so
// that a single oddity decides the form.
void add_headers(Choices& choices, Values& values) {
  const std::size_t count = any_header_count(choices);
  if (count == 0) return;
  const std::size_t first = values.size();
  const std::size_t odd = gen::any_position(choices, count - 1);
  // Reserved, so that the names stay where `seen` points.
  values.reserve(first + (2 * count));
  thread_local Headers seen;
  seen.clear();
  for (std::size_t i = 0; i < count; ++i) {
    const bool free = i == odd || (count < 4 && choices.one_in(3));
    if (free && i > 0 && choices.one_in(8)) {
      if (choices.one_in(4)) {
        values.resize(first);
        return add_lookalike_headers(choices, values);
      }
      // Nearly the name before it, which a careless comparison would merge it with.
      const std::string near = values[values.size() - 2].substr(0, 64) + gen::oddity(choices);
      values.push_back(repair_utf8(near));
    } else {
      values.push_back(free ? any_name(choices) : gen::plain_text(choices, 2) + std::to_string(i));
    }
    const std::size_t distinct = seen.size();
    seen.set(values.back(), "");
    if (seen.size() == distinct) {
      values.pop_back();
      continue;
    }
    const bool free_value = free && !choices.one_in(3);
    values.push_back(free_value ? gen::any_text(choices)
                                : gen::plain_text(choices, choices.between(1, 4)));
  }
}

std::string odd_line(Choices& choices, const std::string& name, const std::string& value) {
  std::string line = name + ": " + value;
  switch (choices.below(6)) {
    case 0:
      return name + choices.pick({":", ":  ", " : ", ":\t", " ", "="}) + value + "\n";
    case 1:
      return line + choices.pick({"", "\r\n", "\r", "\n\n", " \n"});
    case 2:
      return name + "\n";
    case 3: {
      const std::string blank = gen::whitespace_or_near_miss(choices);
      line.insert(choices.pick<std::size_t>({0, name.size(), name.size() + 2, line.size()}), blank);
      return line + "\n";
    }
    default:
      gen::edit_once(choices, line);
      return line + "\n";
  }
}

// A size that is wrong, in the ways that a narrow, signed or overflowing reader would miss.
std::string wrong_u32(Choices& choices, std::size_t size, std::size_t available) {
  if (choices.one_in(8)) {
    std::string little_endian = u32(size);
    std::ranges::reverse(little_endian);
    return little_endian;
  }
  return u32(choices.pick<std::size_t>({size + 1, size - 1, available, available + 1, available + 4,
                                        size + 0x100, size + 0x10000, size + 0x1000000,
                                        size + 0x80000000, 0x7FFFFFFF, 0x7FFFFFFC, 0x80000000,
                                        0xFFFFFFFF, 0xFFFFFFFC, 0xFFFFFFF8}));
}

std::string odd_pair(Choices& choices, std::string name, const std::string& value) {
  switch (choices.below(5)) {
    case 0:
      return sized(name);
    case 1:
      return wrong_u32(choices, name.size(), name.size() + 4 + value.size()) + name + sized(value);
    case 2:
      return sized(name) + wrong_u32(choices, value.size(), value.size()) + value;
    case 3:
      return sized(name) + sized(value) + std::string(choices.between(1, 7), '\0');
    default:
      gen::edit_once(choices, name);
      return sized(name) + sized(value);
  }
}

std::string any_block(Choices& choices, Form form, Values pairs) {
  if (!pairs.empty() && choices.one_in(8)) {
    std::string twin = pairs[2 * choices.below(pairs.size() / 2)].substr(0, 64);
    if (choices.one_in(2)) scatter_capitals(choices, twin);
    pairs.insert(pairs.end(), {twin, gen::plain_text(choices, 2)});
  }
  const std::size_t count = pairs.size() / 2;
  const bool has_odd = count > 0 && choices.one_in(3);
  const std::size_t odd = has_odd ? gen::any_position(choices, count - 1) : count;
  std::string block;
  for (std::size_t i = 0; i < count; ++i) {
    const std::string& name = pairs[2 * i];
    const std::string& value = pairs[(2 * i) + 1];
    if (i == odd) {
      block += form == Form::rs1 ? odd_line(choices, name, value) : odd_pair(choices, name, value);
    } else if (form == Form::rs1) {
      block.append(name).append(": ").append(value).append("\n");
    } else {
      block.append(u32(name.size())).append(name).append(u32(value.size())).append(value);
    }
  }
  return block;
}

void damage_base64(Choices& choices, std::string& record) {
  const std::size_t last_digit = record.find_last_not_of('=');
  const std::size_t group = kPrefixSize + (4 * gen::any_position(choices, (record.size() / 4) - 1));
  switch (choices.below(13)) {
    case 0:
      record.resize(last_digit + 1);
      break;
    case 1:
      record += choices.pick({"=", "==", "====", "\n", "\r", "\r\n", " ", "A", "AAAA", "YQ=="});
      break;
    case 2:
      record[last_digit] = static_cast<char>(record[last_digit] + choices.between(1, 3));
      break;
    case 3:
      std::ranges::replace(record, '+', '-');
      std::ranges::replace(record, '/', '_');
      break;
    case 4:
      // Four characters keep the size a multiple of four, which some decoders rely on.
      record.insert(group,
                    choices.pick({"\n", "\r\n", "    ", "\r\n\r\n", "YQ==", "====", "-_-_"}));
      break;
    case 5:
      for (std::size_t at = kPrefixSize + 76; at < record.size() && at < 1000; at += 77) {
        record.insert(at, "\n");
      }
      record += '\n';
      break;
    case 6:
      record.replace(0, kPrefixSize,
                     choices.pick({"RS1:", "Rs2:", "rs0:", "rs3:", "rs1;", "rs1",
                                   "rs1: ", "rs01:", " rs1:", "\uFEFFrs1:", "\nrs1:", "rs1:rs1:"}));
      break;
    case 7:
      record.resize(group);
      break;
    case 8:
    case 9:
    case 10:
      gen::replace_one_byte(choices, record);
      break;
    default:
      gen::edit_once(choices, record);
  }
}

// `message` is the arguments of a seal.
std::string any_record(Choices& choices, Values message) {
  std::string record;
  if (choices.one_in(4)) {
    record = std::move(answer_seal(message).fields[0]);
  } else {
    const Form form = choices.one_in(3) ? Form::rs2 : Form::rs1;
    const std::string payload = std::move(message[1]);
    message.erase(message.begin(), message.begin() + 2);
    const std::string block = any_block(choices, form, std::move(message));
    std::string decoded = choices.one_in(12)
                              ? wrong_u32(choices, block.size(), block.size() + payload.size())
                              : u32(block.size());
    decoded.append(block).append(payload);
    if (choices.one_in(20)) gen::edit_once(choices, decoded);
    record = wrap(form, decoded);
  }
  if (record.size() > kPrefixSize && choices.one_in(6)) damage_base64(choices, record);
  return record;
}

}  // namespace

Values generate_seal(Choices& choices) {
  Values arguments;
  arguments.reserve(8);
  arguments.emplace_back(choices.one_in(2) ? "pipe" : "file");
  arguments.push_back(any_payload(choices));
  // On a pipe the payload alone decides much, and only when there are no headers.
  if (arguments[0] == "file" || choices.one_in(2)) add_headers(choices, arguments);
  return arguments;
}

Values generate_open(Choices& choices) {
  Values message;
  message.reserve(8);
  message.emplace_back("file");
  message.push_back(any_payload(choices));
  add_headers(choices, message);
  Values arguments(1);
  arguments[0] = any_record(choices, std::move(message));
  return arguments;
}

Values generate_deliver(Choices& choices) {
  Values arguments(2);
  arguments[0] = std::to_string(gen::any_u64(choices));
  if (choices.one_in(2)) {
    arguments[1] = std::move(generate_open(choices)[0]);
    return arguments;
  }
  std::string name(kSequenceHeader);
  if (choices.one_in(2)) scatter_capitals(choices, name);
  if (choices.one_in(4)) gen::edit_once(choices, name);
  Values message = {"file", any_payload(choices)};
  add_headers(choices, message);
  const std::size_t at = 2 + (2 * gen::any_position(choices, (message.size() / 2) - 1));
  // Another number, or the same one in a spelling that must not survive.
  const std::string value = choices.one_in(4) ? choices.pick({"0", "+", ""}) + arguments[0]
                                              : std::to_string(gen::any_u64(choices));
  message.insert(message.begin() + at, {repair_utf8(name), value});
  arguments[1] = any_record(choices, std::move(message));
  return arguments;
}

}  // namespace wirecheck::rs
