#include "inspect/rs_opener.h"

#include <fmt/format.h>

#include "formats/rs/entries.h"
#include "inspect/misplaced.h"
#include "inspect/readers.h"
#include "support/characters.h"
#include "wirecheck/text.h"

namespace wirecheck::inspect {
namespace {

// What capturing or saving added to the end of `record`, if that is all that is wrong with it.
std::string_view stray_ending(Bytes record) {
  if (trim(record) == record || rs::open(trim(record)).form == rs::Form::bare) return "";
  if (record.ends_with('\r')) return "it ends with a CR, as in a capture with CRLF line endings";
  if (record.ends_with("\r\n")) return "it ends with a CRLF line ending";
  if (record.ends_with('\n')) return "it ends with an LF, as echo and editors add";
  return "it ends with whitespace";
}

}  // namespace

RsRecord& RsOpener::open(std::uint64_t offset, const Carriage& carriage, Bytes record) {
  result_.offset = offset;
  result_.carriage = carriage;
  result_.flags.clear();
  if (carriage.sequence) {
    rs::deliver(*carriage.sequence, record, result_.opened);
  } else {
    rs::open(record, result_.opened);
  }
  if (result_.opened.why_bare) {
    check_bare(record);
  } else {
    check_envelope(record);
  }
  return result_;
}

const RsRecord* RsOpener::open_without_stray_ending(Bytes record) {
  return stray_ending(record).empty() ? nullptr : &open(0, {}, trim(record));
}

void RsOpener::flag(Flag::Level level, std::string_view rule, std::string text) {
  result_.flags.push_back({level, result_.offset, rule, std::move(text)});
}

void RsOpener::check_bare(Bytes record) {
  const Error why = *result_.opened.why_bare;
  if (why.cause != Cause::no_prefix) {
    const std::string_view ending = stray_ending(record);
    flag(Flag::damage, why.rule(),
         fmt::format("starts like an envelope but opens as bare: {} (byte {} of the record)",
                     ending.empty() ? why.description() : ending,
                     ending.empty() ? why.offset : trim(record).size()));
  } else if (record.starts_with(kByteOrderMark)) {
    flag(Flag::warning, result_.carriage.line ? "line.metadata" : why.rule(),
         "starts with a byte order mark, so all that follows it is a bare payload");
  } else if (const Bytes format = compression_of(record);
             !format.empty() && !result_.carriage.key) {
    flag(Flag::warning, why.rule(),
         fmt::format("is compressed with {}, which no reader undoes", format));
  } else if (std::string cause = find_misplaced(record, result_.carriage.line.has_value());
             !cause.empty()) {
    flag(Flag::warning, result_.carriage.line ? "line.metadata" : why.rule(), std::move(cause));
  }
}

void RsOpener::check_envelope(Bytes record) {
  const rs::Envelope envelope = *rs::unwrap(record, unwrapped_);
  result_.block = envelope.block;
  if (envelope.form == rs::Form::rs2) {
    flag(Flag::warning, "rs.open.rs2-block",
         "release 0.6.0 cannot read rs2, and delivers the whole record as the payload");
  }
  const std::string_view rule = rs::first_irregularity(*rs::read_entries(envelope));
  if (!rule.empty()) {
    flag(Flag::warning, rule,
         fmt::format("readers may differ on this header block: {}",
                     rs::describe_irregularity(rule)));
  }
}

}  // namespace wirecheck::inspect
