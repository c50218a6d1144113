// Messages to write, and files that are sound or damaged in one place.
#include <algorithm>

#include "formats/stream_file/anatomy.h"
#include "generator/numbers.h"
#include "generator/texts.h"

namespace wirecheck::stream_file {
namespace {

// The bytes of a record besides its key and payload.
constexpr std::size_t kOverhead = 32;

enum class Author : bool { anyone, producer };

std::string small_or_any(Choices& choices) {
  return std::to_string(choices.one_in(4) ? gen::any_u64(choices)
                                          : choices.pick({0, 0, 1, 2, 10, 256}));
}

std::string any_payload(Choices& choices, std::size_t usual) {
  if (choices.one_in(4)) return gen::any_text(choices);
  if (choices.one_in(12))
    return std::string(
        choices.pick({kEndOfStream, Bytes("\r"), Bytes("\r\0\0\0\0\0\r", 7), kMagic}));
  if (choices.one_in(30)) return body_of({.key = "k", .payload = "inner"});
  return gen::plain_text(choices, choices.below(usual));
}

// Rows of messages. With `usual` bytes in each, a few of them reach the intervals that have
// markers.
Values any_messages(Choices& choices, Author author, std::size_t usual) {
  const std::size_t count = usual > 100 ? choices.between(2, 12) : carriage::any_count(choices);
  const bool exact = author == Author::anyone;
  Values values;
  for (std::size_t i = 0; i < count; ++i) {
    const bool internal = exact && choices.one_in(24);
    values.push_back(internal ? std::string(choices.pick({kInternalKey, kInternalKey, kCrateKey}))
                     : choices.one_in(40) ? ""
                                          : carriage::any_key(choices));
    values.push_back(exact && choices.one_in(2) ? small_or_any(choices) : "");
    values.push_back(exact && choices.one_in(2) ? small_or_any(choices) : "0");
    const std::uint64_t seconds = carriage::any_seconds(choices);
    values.push_back(exact ? std::to_string((seconds * 1000) + choices.pick({0, 1, 123, 999}))
                           : "");
    values.push_back(internal ? choices.pick({"EOS", "EOS", "PULSE", "EOS2", "eos", ""})
                              : any_payload(choices, usual));
  }
  return values;
}

// Often one that puts the first beacon at some byte of a record's head, or near its end.
std::uint32_t any_interval(Choices& choices, const Values& messages, std::size_t usual) {
  if (choices.one_in(8))
    return choices.pick<std::uint32_t>({kDefaultInterval, 128, 65'536, 1U << 31, UINT32_MAX});
  if (choices.one_in(2) || messages.empty())
    return usual > 100 ? choices.pick({570, 571, 1024, 1134, 1135, 1699, 2048})
                       : choices.between(128, 200);
  std::size_t offset = kHeaderSize;
  for (std::size_t i = 0, end = choices.between(1, messages.size() / kColumns) * kColumns; i < end;
       i += kColumns)
    offset += kOverhead + messages[i + kKey].size() + messages[i + kPayload].size();
  return offset + (choices.one_in(2) ? choices.below(32)
                                     : -choices.pick<std::size_t>({0, 0, 0, 1, 2, 3, 4}));
}

// So many streams that the markers take turns at the greatest count.
Values many_streams(Choices& choices) {
  Values arguments = {choices.pick({"71680", "72704", "102400"}), "open"};
  for (std::size_t left = choices.between(120, 300); left > 0; --left)
    arguments.insert(arguments.end(), {"k" + std::to_string(left), "", "0", "", ""});
  arguments.back() = gen::plain_text(choices, 320'000);
  return arguments;
}

// A writer that appends, or another one, has other markers. They leave half of the interval.
PutMarkers any_markers(Choices& choices, std::uint32_t interval) {
  const std::size_t room = std::min<std::size_t>(interval / 2 / 28, UINT8_MAX);
  std::string markers;
  const std::size_t count =
      choices.one_in(3) ? room : choices.below(std::min<std::size_t>(room, 3) + 1);
  put_number(count, 1, markers);
  for (std::size_t i = 0; i < count; ++i)
    markers += body_of({0, "m", i, 13, 13}).substr(0, 26) + "\r\r";
  return [=](std::string& out) { out += markers; };
}

void flip_a_bit(Choices& choices, std::string& file, std::size_t at) {
  if (at < file.size()) file[at] = static_cast<char>(file[at] ^ (1 << choices.below(8)));
}

// Changes one field of a record in `body`.
void damage_record(Choices& choices, std::string& body, std::size_t start, std::size_t end) {
  const std::size_t size_at = start + 25 + static_cast<std::uint8_t>(body[start]);
  const auto overwrite = [&](std::size_t at, std::uint64_t number, int size) {
    std::string bytes;
    put_number(number, size, bytes);
    body.replace(at, size, bytes);
  };
  switch (choices.below(6)) {
    case 0:
      return overwrite(size_at,
                       choices.pick<std::uint32_t>(
                           {0, 1, 1U << 24, INT32_MAX, 1U << 31, UINT32_MAX - 2, UINT32_MAX}),
                       4);
    case 1:
      return overwrite(size_at - 8,
                       choices.pick({kLastTime + 1, std::uint64_t{1} << 63, UINT64_MAX}), 8);
    case 2:
      return overwrite(end - kTrailer, choices.pick({0, 0xFFFF}), 2);
    default:
      flip_a_bit(choices, body,
                 choices.one_in(2) ? end - choices.between(1, 4) : choices.between(start, end - 1));
  }
}

}  // namespace

Values generate_write(Choices& choices) {
  if (choices.one_in(400)) return many_streams(choices);
  const Author author = choices.one_in(3) ? Author::producer : Author::anyone;
  const std::size_t usual = choices.pick({8, 60, 700});
  Values values = any_messages(choices, author, usual);
  if (!values.empty() && choices.one_in(10))
    values[choices.below(values.size() / kColumns) * kColumns] = carriage::odd_key(choices);
  const std::uint32_t interval = author == Author::producer ? choices.pick({1024, 1024, 2048, 3072})
                                                            : any_interval(choices, values, usual);
  values.insert(values.begin(), {std::to_string(interval), choices.one_in(3) ? "ended" : "open"});
  return values;
}

Values generate_read(Choices& choices) {
  enum class Edit : std::uint8_t { none, record, cut, header, beacon, markers, tail };
  using enum Edit;
  const Edit edit = choices.pick(
      {none, none, none, none, none, record, record, cut, header, beacon, markers, tail});
  const std::size_t usual = choices.pick({8, 8, 60, 60, edit == markers ? 3000 : 700});
  const Values messages = any_messages(choices, Author::anyone, usual);
  Header head{std::string(kOwnName), kOwnTime, any_interval(choices, messages, usual)};
  if (edit == markers && choices.one_in(4)) head.beacon_interval = 14'336;
  if (choices.one_in(8)) head.name = gen::text_of_size(choices, choices.pick({0, 5, 110, 111}));
  head.name.resize(std::min<std::size_t>(head.name.size(), 111));

  std::string body;
  const std::vector<carriage::Row> rows = carriage::rows_of(messages, kColumns);
  const std::size_t damaged =
      edit == record && !rows.empty() ? choices.below(rows.size()) : SIZE_MAX;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::size_t start = body.size();
    body += body_of(record_in(rows[i]));
    if (i == damaged) damage_record(choices, body, start, body.size());
  }
  if (choices.one_in(6)) body += body_of(end_marker(kOwnTime));
  if (edit == tail) {
    const std::size_t size = choices.pick({1, 31, 32, 64});
    body.append(size, choices.one_in(2) ? '\0' : '\r');
  }

  std::string file = file_around(
      head, body, edit == markers ? any_markers(choices, head.beacon_interval) : nullptr);
  const std::size_t beacons = file.size() / head.beacon_interval;
  const std::size_t at_beacon =
      beacons == 0 ? 0 : choices.between(1, beacons) * head.beacon_interval;
  if (edit == header)
    flip_a_bit(
        choices, file,
        choices.one_in(6) ? kHeaderSize - 1 : choices.below(choices.one_in(4) ? kHeaderSize : 26));
  if (edit == beacon && beacons > 0)
    flip_a_bit(choices, file, at_beacon + choices.below(choices.one_in(3) ? 36 : 7));
  if (edit == cut) {
    const std::size_t ends[] = {file.size() - 1, file.size() - choices.between(2, 40),
                                choices.below(file.size()), at_beacon + choices.below(8)};
    file.resize(std::min(file.size(), choices.pick(ends)));
  }
  return {file};
}

}  // namespace wirecheck::stream_file
