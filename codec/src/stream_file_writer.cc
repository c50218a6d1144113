#include "wirecheck/stream_file_writer.h"

#include <algorithm>
#include <iterator>

#include "stream_file_cursor.h"
#include "wirecheck/text.h"

namespace wirecheck::stream_file {
namespace {

constexpr std::size_t kLongestName = 111;

void put_string(Bytes text, std::string& out) {
  put_number(text.size(), 1, out);
  out += text;
}

void put_identity(Bytes key, std::uint64_t shard, std::uint64_t sequence, std::uint64_t time_ms,
                  std::string& out) {
  put_string(key, out);
  for (const std::uint64_t number : {shard, sequence, time_ms}) put_number(number, 8, out);
}

}  // namespace

void put_number(std::uint64_t number, int size, std::string& out) {
  char bytes[8];
  for (int i = 0; i < 8; ++i) bytes[i] = static_cast<char>(number >> (56 - (8 * i)));
  out.append(std::end(bytes) - size, size);
}

void Markers::add(const Record& record, std::uint16_t payload_checksum) {
  const auto [stream, is_new] = streams_.try_emplace({record.key, record.shard});
  if (streams_.size() == 1) next_ = stream->first;
  if (is_new && stream->first < next_) ++index_;
  Summary& summary = stream->second;
  summary.sequence = std::max(summary.sequence, record.sequence);
  summary.time_ms = std::max(summary.time_ms, record.time_ms);
  std::string bytes;
  put_number(payload_checksum, 2, bytes);
  summary.checksum = checksum(bytes, summary.checksum);
}

void Markers::put(const Streams::value_type& stream, std::string& out) {
  const auto& [name, summary] = stream;
  put_identity(name.first, name.second, summary.sequence, summary.time_ms, out);
  put_number(summary.checksum, 2, out);
}

void Markers::put_next(std::uint32_t interval, std::string& out) {
  const std::size_t count = std::min<std::size_t>(streams_.size(), get_marker_capacity(interval));
  put_number(count, 1, out);
  if (count == 0) return;
  const std::size_t first = written_ % streams_.size();
  auto stream = std::next(streams_.find(next_), static_cast<std::ptrdiff_t>(first - index_));
  next_ = stream->first;
  index_ = first;
  for (std::size_t i = 0; i < count; ++i) {
    put(*stream, out);
    if (++stream == streams_.end()) stream = streams_.begin();
  }
  written_ += count;
}

std::string Markers::marker_of(const std::string& key, std::uint64_t shard) const {
  std::string marker;
  if (const auto stream = streams_.find({key, shard}); stream != streams_.end())
    put(*stream, marker);
  return marker;
}

Result<Writer> Writer::start(const Header& header, std::string& out) {
  if (header.name.size() > kLongestName || header.beacon_interval < kHeaderSize)
    return Error{Cause::file_header_layout, 0};
  if (!is_utf8(header.name) || !is_time(header.created_ms))
    return Error{Cause::file_header_field, 0};
  std::string bytes(kMagic);
  put_string(header.name, bytes);
  put_number(header.created_ms, 8, bytes);
  put_number(header.beacon_interval, 4, bytes);
  bytes.resize(kHeaderSize - 1);
  bytes += kCr;
  Writer writer(header.beacon_interval);
  writer.put(bytes, 0, out);
  return writer;
}

std::optional<Error> Writer::add(const Record& record, std::string& out) {
  if (!is_stream_key(record.key)) return Error{Cause::record_key, 0};
  if (!is_time(record.time_ms)) return Error{Cause::record_time, 0};
  const Bytes payload = record.payload;
  // A beacon must be able to say how much of the record remains.
  if (payload.size() > UINT32_MAX - kMaxHeadSize - kTrailerSize)
    return Error{Cause::record_too_large, 0};
  const std::uint16_t sum = checksum(payload);
  markers_.add(record, sum);
  head_.clear();
  put_identity(record.key, record.shard, record.sequence, record.time_ms, head_);
  put_number(payload.size(), 4, head_);
  std::string trailer;
  put_number(sum << 8 | kCr, kTrailerSize, trailer);
  put(head_, payload.size() + kTrailerSize, out);
  put(payload, kTrailerSize, out);
  put(trailer, 0, out);
  return std::nullopt;
}

// `behind` more bytes of the same record follow these.
void Writer::put(Bytes bytes, std::uint64_t behind, std::string& out) {
  while (!bytes.empty()) {
    const std::uint64_t room = interval_ - (offset_ % interval_);
    const Bytes run = bytes.substr(0, room);
    const std::size_t before = out.size();
    out += run;
    bytes.remove_prefix(run.size());
    if (run.size() == room) {
      out += kCr;
      put_number(bytes.size() + behind, 4, out);
      markers_.put_next(interval_, out);
      out += kCr;
    }
    offset_ += out.size() - before;
  }
}

}  // namespace wirecheck::stream_file
