#include <fmt/format.h>

#include <algorithm>

#include "formats/msg/msg.h"
#include "inspect/readers.h"
#include "support/characters.h"
#include "support/escape.h"

namespace wirecheck::inspect {
namespace {

constexpr int kMessageFrames = 7;
constexpr int kEntryFrames = 9;
// Enough of a broken frame to name what is wrong with it.
constexpr std::size_t kDiagnosisSize = 64 << 10;

// Where the frame at `offset` ends, if all of it is there. The codec reads only what is in memory,
// and a length must not be able to claim that.
std::optional<std::uint64_t> frame_end(Input& input, std::uint64_t offset) {
  constexpr std::uint64_t kBeyondAnyInput = std::uint64_t{1} << 56;
  std::uint64_t length = 0;
  const std::uint64_t start = offset;
  for (;; ++offset) {
    input.check_size(start, offset - start);
    const Bytes byte = input.read(offset).substr(0, 1);
    if (byte == ":") break;
    if (offset == start && (byte == "+" || byte == "-")) continue;
    if (byte < "0" || byte > "9") return std::nullopt;
    length = std::min((length * 10) + (byte.front() - '0'), kBeyondAnyInput);
  }
  // An endless pipe must not be followed to wherever a length points.
  if (input.read(offset + (input.size() ? length : std::min(length, kLargestItem))).empty()) {
    return std::nullopt;
  }
  input.check_size(start, offset + length + 1 - start);
  return offset + length + 1;
}

// Where a run of frames ends, or what is wrong with the first that is not whole.
Result<std::uint64_t> frames_end(Input& input, std::uint64_t offset, int count) {
  for (; count > 0; --count) {
    const std::optional<std::uint64_t> end = frame_end(input, offset);
    if (!end) {
      const std::string start = input.copy(offset, kDiagnosisSize);
      if (start.empty()) return Error{Cause::frame_missing, offset};
      // It can be whole only if the file has grown meanwhile.
      const auto frame = msg::unframe(start, msg::kAnySpelling);
      return Error{frame ? Cause::length_past_end : frame.error().cause, offset};
    }
    offset = *end;
  }
  return offset;
}

Result<relay::Entry> decode(Bytes bytes, bool relayed, msg::Spellings accepted) {
  if (relayed) return relay::decode(bytes, accepted);
  const Result<msg::Message> message = msg::decode(bytes, accepted);
  if (!message) return message.error();
  return relay::Entry{.message = *message};
}

Flag spelling_flag(const MsgRecord& record, const Error& error) {
  Flag flag = flag_of(Flag::warning, error, record.offset);
  flag.text += "; upstream reads it, and a strict reader does not:";
  const msg::Unit unit = record.relayed ? msg::Unit::entry : msg::Unit::message;
  for (const Bytes& name : msg::tolerances_needed(unit, record.bytes))
    flag.text.append(" ").append(name);
  return flag;
}

void show_frames(std::uint64_t offset, Bytes bytes, bool relayed, Report& report) {
  const Result<relay::Entry> entry = decode(bytes, relayed, msg::kAnySpelling);
  if (!entry) {
    Flag flag = flag_of(Flag::damage, entry.error(), offset);
    flag.text += ", in " + quote(bytes);
    report.show(flag);
    return;
  }
  const std::optional<Error> invalid = msg::validate(entry->message);
  MsgRecord record{offset, relayed, *entry, bytes, !invalid};
  if (const auto strict = decode(bytes, relayed, msg::kCanonical); !strict) {
    record.flags.push_back(spelling_flag(record, strict.error()));
  }
  if (invalid) {
    record.flags.push_back({Flag::warning, offset, invalid->rule(),
                            fmt::format("a relay would refuse it: {}", invalid->description())});
  }
  report.show(record);
}

// Passes over one thing that an editor or echo puts around messages, and returns its size.
std::size_t skip_stray(Input& input, std::uint64_t offset, Report& report) {
  const auto found = [&](Bytes stray) {
    return input.read(offset).starts_with(stray.front()) &&
           input.copy(offset, stray.size()) == stray;
  };
  for (const auto& [stray, name] : {std::pair<Bytes, Bytes>("\n", "a line ending (LF)"),
                                    std::pair<Bytes, Bytes>("\r\n", "a line ending (CRLF)"),
                                    std::pair<Bytes, Bytes>(kByteOrderMark, "a byte order mark")}) {
    if (found(stray)) {
      report.show(Flag{Flag::damage, offset,
                       offset == 0 ? "msg.length.digits" : "msg.decode.trailing",
                       fmt::format("{} is no part of a message, and a decoder rejects it", name)});
      return stray.size();
    }
  }
  return 0;
}

// Passes each group of `frame_count` frames, with its offset, to `show`.
void read_back_to_back(Input& input, int frame_count, Report& report,
                       const std::function<void(std::uint64_t, Bytes)>& show) {
  for (std::uint64_t offset = 0; !input.read(offset).empty(); input.release(offset)) {
    if (const std::size_t size = skip_stray(input, offset, report)) {
      offset += size;
      continue;
    }
    const auto end = frames_end(input, offset, frame_count);
    if (!end) {
      Flag flag = flag_of(Flag::damage, end.error());
      flag.text += fmt::format("; nothing from byte {} on can be read: {}...", offset,
                               quote(input.copy(offset, 60)));
      report.show(flag);
      return;
    }
    show(offset, input.copy(offset, *end - offset));
    offset = *end;
  }
}

}  // namespace

void read_messages(Input& input, Report& report) {
  read_back_to_back(input, kMessageFrames, report, [&](std::uint64_t offset, Bytes bytes) {
    show_frames(offset, bytes, /*relayed=*/false, report);
  });
}

void read_relay_entries(Input& input, Report& report) {
  read_back_to_back(input, kEntryFrames, report, [&](std::uint64_t offset, Bytes bytes) {
    show_frames(offset, bytes, /*relayed=*/true, report);
  });
}

void read_relay_wire(Input& input, Report& report) {
  read_back_to_back(input, 1, report, [&](std::uint64_t offset, Bytes bytes) {
    const auto frame = msg::unframe(bytes, msg::kAnySpelling);
    if (!frame) return report.show(flag_of(Flag::damage, frame.error(), offset));
    if (const auto strict = msg::unframe(bytes); !strict)
      report.show(flag_of(Flag::warning, strict.error(), offset));
    show_frames(offset + bytes.size() - frame->value.size(), frame->value, /*relayed=*/true,
                report);
  });
}

}  // namespace wirecheck::inspect
