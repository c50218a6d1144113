#include "inspect/records.h"

#include <fmt/format.h>

#include "formats/rs/rs.h"
#include "support/escape.h"

namespace wirecheck::inspect {
namespace {

// --json has the whole of it.
std::string shown(Bytes bytes) { return quote(bytes, 4096); }

void put_row(std::string_view label, std::string_view value, std::string& out) {
  fmt::format_to(std::back_inserter(out), "  {:8} {}\n", label, value);
}

void put_flags(const std::vector<Flag>& flags, const Palette& palette, std::string& out) {
  for (const Flag& flag : flags) out += "  " + flag_line(flag, palette);
}

std::string title(const RsRecord& record) {
  const Carriage& carriage = record.carriage;
  std::string text = fmt::format("byte {}", record.offset);
  if (carriage.line) text += fmt::format("  line {}", *carriage.line);
  if (carriage.key) text += "  key " + shown(*carriage.key);
  if (carriage.shard.value_or(0) != 0) text += fmt::format("  shard {}", *carriage.shard);
  if (carriage.sequence) text += fmt::format("  sequence {}", *carriage.sequence);
  if (carriage.time) text += "  " + format_timestamp(*carriage.time) + 'Z';
  text.append("  ").append(name_of(record.opened.form));
  if (carriage.internal) text += "  (internal)";
  if (carriage.broadcast) text += "  (to every subscription)";
  return text;
}

}  // namespace

void put_text(const RsRecord& record, const Palette& palette, std::string& out) {
  out += palette.bold(title(record)) + '\n';
  for (const auto& [name, value] : record.opened.headers) {
    put_row("header", shown(name) + " = " + shown(value), out);
  }
  put_row("payload", shown(record.opened.payload), out);
  put_flags(record.flags, palette, out);
}

void put_text(const MsgRecord& record, const Palette& palette, std::string& out) {
  const msg::Message& message = record.entry.message;
  out += palette.bold(fmt::format("byte {}  seq {}  height {}  {}", record.offset, message.seq,
                                  message.height, record.valid ? "valid" : "not valid"));
  out += '\n';
  each_field(record, [&](Bytes name, Bytes value) { put_row(name, shown(value), out); });
  put_flags(record.flags, palette, out);
}

std::string flag_line(const Flag& flag, const Palette& palette) {
  const std::string_view level = flag.level_name();
  return fmt::format("{} at byte {} [{}]: {}\n",
                     flag.level == Flag::damage ? palette.red(level) : palette.yellow(level),
                     flag.offset, flag.rule, flag.text);
}

}  // namespace wirecheck::inspect
