#include "inspect/misplaced.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/escape.h"
#include "support/split.h"
#include "wirecheck/pipe_line.h"
#include "wirecheck/rs_layout.h"
#include "wirecheck/text.h"

namespace wirecheck::inspect {
namespace {

// A prefix that a log adds is shorter, and a payload is not searched to its end.
constexpr std::size_t kFarthest = 400;

// The start of an envelope's base64 holds the high bytes of a size.
std::size_t find_envelope(Bytes text) {
  for (std::size_t at = text.find(":AA"); at != Bytes::npos; at = text.find(":AA", at + 1)) {
    if (at >= 3 && rs::announced_form(text.substr(at - 3)) != rs::Form::bare) return at - 3;
  }
  return Bytes::npos;
}

// As a writer spells it, with a time and a key.
std::size_t find_metadata(Bytes text) {
  for (std::size_t at = text.find('['); at != Bytes::npos; at = text.find('[', at + 1)) {
    const std::size_t close = text.find(']', at);
    if (close == Bytes::npos) break;
    if (close - at < 22) continue;
    const auto line = pipe_line::decode(text.substr(at, close + 1 - at));
    if (line && line->time && line->key) return at;
  }
  return Bytes::npos;
}

}  // namespace

std::string_view compression_of(Bytes head) {
  constexpr std::pair<Bytes, Bytes> kSigns[] = {{"\x1F\x8B\x08", "gzip"},
                                                {"\x28\xB5\x2F\xFD", "zstd"},
                                                {"\xFD"
                                                 "7zXZ",
                                                 "xz"},
                                                {"BZh91AY", "bzip2"},
                                                {"\x04\x22\x4D\x18", "lz4"},
                                                {"PK\x03\x04", "zip"}};
  const auto* const sign =
      std::ranges::find_if(kSigns, [&](auto& one) { return head.starts_with(one.first); });
  return sign == std::end(kSigns) ? "" : sign->second;
}

std::string_view dump_of(Bytes head) {
  // What "rs1:", "rs2:" and a file's magic bytes turn into.
  constexpr std::pair<Bytes, Bytes> kSigns[] = {
      {"7273313a", "a hex dump of an envelope"},  {"7273323a", "a hex dump of an envelope"},
      {"537301", "a hex dump of a stream file"},  {"cnmxok", "a base64 dump of an envelope"},
      {"cnmyok", "a base64 dump of an envelope"}, {"u3mb", "a base64 dump of a stream file"}};
  if (head.size() < 12 || !Bytes("057cU ").contains(head[0])) return "";
  std::string start = lowercase_ascii(head.substr(0, 32));
  std::erase(start, ' ');
  // xxd, hexdump and od start with an offset.
  const Bytes data = Bytes(start).substr(std::min(start.find_first_not_of("0:"), start.size()));
  const auto* const sign =
      std::ranges::find_if(kSigns, [&](auto& one) { return data.starts_with(one.first); });
  return sign == std::end(kSigns) ? "" : sign->second;
}

std::string find_misplaced(Bytes record, bool is_line) {
  if (const Bytes dump = dump_of(record); !dump.empty())
    return fmt::format("looks like {}, which no reader decodes", dump);
  const Bytes head = record.substr(0, kFarthest);
  const std::size_t metadata = is_line ? find_metadata(head) : Bytes::npos;
  const std::size_t at = std::min(metadata, find_envelope(head));
  if (at == Bytes::npos) return "";
  const Bytes what = at == metadata ? "a line's metadata" : "an envelope";
  if (head.starts_with("{\"log\":"))
    return fmt::format("{} stands inside Docker's JSON log: take out its \"log\" field first",
                       what);
  if (at == 0)
    return "a second metadata follows the first, which is probably a prefix that a log added: "
           "strip it first";
  return fmt::format(
      "{} stands behind {}, where no reader looks for it: if a log added that prefix, strip it "
      "first",
      what, quote(head.substr(0, at), 60));
}

}  // namespace wirecheck::inspect
