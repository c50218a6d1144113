#include "inspect/inspect.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <csignal>

#include "inspect/misplaced.h"
#include "inspect/readers.h"
#include "inspect/repair.h"
#include "inspect/standard_output.h"
#include "support/characters.h"
#include "wirecheck/pipe_line.h"
#include "wirecheck/rs_layout.h"
#include "wirecheck/stream_file.h"

namespace wirecheck::inspect {
namespace {

struct Kind {
  std::string_view name;
  std::string_view description;
  // Whether input that starts with `head` is probably of this kind.
  bool (*fits)(Bytes head);
  // Null for a stream file, which can be repaired as it is read.
  void (*read)(Input&, Report&);
  // Whether any bytes at all can be read as this kind.
  bool takes_anything = false;
};

bool is_envelope(Bytes head) { return rs::announced_form(head) != rs::Form::bare; }

bool fits_lines(Bytes head) {
  if (is_envelope(head)) return head.contains('\n');
  const auto line = pipe_line::decode(head.substr(0, std::min(head.find(']'), head.size()) + 1));
  return line && (line->key || line->time);
}

// Its header may have been overwritten.
bool fits_stream_file(Bytes head) {
  if (head.starts_with(stream_file::kMagic)) return true;
  MemorySource source(head);
  stream_file::Reader reader(source);
  while (const auto item = reader.next()) {
    if (*item && (*item)->flaws.empty()) return true;
  }
  return false;
}

bool fits_relay_wire(Bytes head) {
  const auto frame = msg::unframe(head, msg::kAnySpelling);
  return frame && relay::decode_front(frame->value, msg::kAnySpelling);
}

constexpr Kind kKinds[] = {
    {"stream", "a stream file", fits_stream_file, nullptr},
    {"lines", "pipe lines", fits_lines, read_pipe_lines, true},
    {"rs", "an rs record", is_envelope, read_rs_record, true},
    {"msg", "msg messages",
     [](Bytes head) { return static_cast<bool>(msg::decode_front(head, msg::kAnySpelling)); },
     read_messages},
    {"relay", "relay entries",
     [](Bytes head) { return static_cast<bool>(relay::decode_front(head, msg::kAnySpelling)); },
     read_relay_entries},
    {"relay-wire", "framed relay entries from Wire", fits_relay_wire, read_relay_wire},
};
constexpr const Kind& kStreamFile = kKinds[0];

// The first bytes, without waiting for more of a live pipe than the magic bytes.
std::string head_of(Input& input) {
  std::string head = input.copy(0, std::max(input.read(0).size(), stream_file::kMagic.size()));
  if (head.starts_with(kByteOrderMark)) head.erase(0, kByteOrderMark.size());
  return head;
}

const Kind& kind_named(std::string_view name) {
  return name.empty() ? kStreamFile : *std::ranges::find(kKinds, name, &Kind::name);
}

// Throws if the input is plainly of another kind, or only says so where it could be either.
void check_kind(const Options& options, const Kind& kind, Input& input) {
  const std::string head = head_of(input);
  // Before all else, since what is stored in one without compression could look right.
  if (const std::string_view format = compression_of(head); !format.empty() && kind.name != "rs") {
    throw UserError(
        fmt::format("{} is compressed with {}: decompress it first", input.name(), format));
  }
  if (kind.fits(head) || stream_file::kMagic.starts_with(head)) return;

  std::string advice;
  const Kind* const likely = std::ranges::find_if(kKinds, [&](auto& k) { return k.fits(head); });
  if (likely != std::end(kKinds)) {
    advice = fmt::format("{} looks like {}, not {}: use --as {}", input.name(), likely->description,
                         kind.description, likely->name);
  } else if (head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF")) {
    advice = input.name() + " looks like UTF-16 text, as PowerShell saves it: convert it to UTF-8";
  } else if (const std::string_view dump = dump_of(head); !dump.empty() && !kind.takes_anything) {
    advice = fmt::format("{} looks like {}: decode it first", input.name(), dump);
  } else if (options.kind.empty()) {
    advice = fmt::format("{} is not a stream file: say what it is with --as {}", input.name(),
                         fmt::join(kind_names(), "|"));
  } else {
    return;
  }
  if (!kind.takes_anything || likely == &kStreamFile) throw UserError(advice);
  system::print_error("note: " + advice + "\n");
}

}  // namespace

std::vector<std::string> kind_names() {
  std::vector<std::string> names;
  for (const Kind& kind : kKinds) names.emplace_back(kind.name);
  return names;
}

int run(const Options& options) try {
  // The signal would leave the progress line on the terminal.
  std::signal(SIGPIPE, SIG_IGN);
  const Kind& kind = kind_named(options.kind);
  if (!options.repair.empty() && &kind != &kStreamFile)
    throw UserError("--repair takes only a stream file");
  Input input(options.path);
  check_kind(options, kind, input);
  Report report(options.json, /*records=*/options.json || options.repair.empty());
  input.before_waiting = [&](std::uint64_t offset) { report.catch_up(input, offset); };
  std::optional<Repair> repair;
  if (!options.repair.empty()) repair.emplace(options.repair, input);
  kind.read != nullptr ? kind.read(input, report)
                       : read_stream_file(input, report, repair ? &*repair : nullptr);
  const std::string repaired = repair ? repair->finish() : "";
  return report.finish(repaired) ? 1 : 0;
} catch (const OutputClosed&) {
  return 128 + SIGPIPE;
}

}  // namespace wirecheck::inspect
