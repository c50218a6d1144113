#include "inspect/repair.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/escape.h"
#include "support/user_error.h"
#include "wirecheck/stream_key.h"

namespace wirecheck::inspect {

using stream_file::Writer;

constexpr std::size_t kBufferSize = 256 << 10;

void Repair::start(stream_file::Header header) {
  if (header.beacon_interval == UINT32_MAX) header.beacon_interval = stream_file::kDefaultInterval;
  const Result<Writer> original = Writer::start(header, buffer_);
  writer_ = original ? *original : *Writer::start({"", 0, header.beacon_interval}, buffer_);
}

void Repair::add(const stream_file::Header& header, stream_file::Record record) {
  if (!writer_) start(header);
  const auto has = [&](Cause cause) {
    return std::ranges::contains(record.flaws, cause, &Error::cause);
  };
  // A fresh checksum would make a corrupt payload look valid.
  if (has(Cause::record_checksum)) return void(++corrupt_count_);
  // It would hide what follows it, and what is appended. Its key may be the corrupt part.
  const bool was_end_marker = has(Cause::record_key) &&
                              record.payload == stream_file::kEndOfStream &&
                              record.key.size() == stream_file::kInternalKey.size();
  if (record.is_end_marker() || was_end_marker) return void(++end_marker_count_);

  changed_count_ += has(Cause::record_key) || has(Cause::record_time) ? 1 : 0;
  if (has(Cause::record_time)) record.time_ms = latest_time_;
  latest_time_ = record.time_ms;
  record.key.resize(std::min(record.key.size(), kMaxStreamKeySize));
  std::ranges::replace_if(record.key, [](char byte) { return !is_stream_key({&byte, 1}); }, '_');
  if (const std::optional<Error> error = writer_->add(record, buffer_))
    throw UserError(fmt::format("at byte {}: {}", record.offset, error->description()));
  ++written_count_;
  if (buffer_.size() < kBufferSize) return;
  file_.append(buffer_);
  buffer_.clear();
}

std::string Repair::finish() {
  if (!writer_) start({.beacon_interval = stream_file::kDefaultInterval});
  file_.append(buffer_);
  file_.commit();
  std::string text =
      fmt::format("wrote {} to {}\n", counted(written_count_, "record"), printable(path_));
  if (changed_count_ > 0)
    text += fmt::format("  replaced invalid bytes in the key or time of {}\n",
                        counted(changed_count_, "record"));
  if (corrupt_count_ > 0)
    text += fmt::format("  left out {} with a wrong checksum\n", counted(corrupt_count_, "record"));
  if (end_marker_count_ > 0)
    text += fmt::format("  left out {}\n", counted(end_marker_count_, "end marker"));
  return text;
}

}  // namespace wirecheck::inspect
