#include "formats/stream_file/anatomy.h"

#include <algorithm>

#include "support/split.h"

namespace wirecheck::stream_file {
namespace {

// Past the end it gives nothing, and remembers that.
struct Fields {
  Bytes bytes(std::size_t size) {
    const Bytes taken = all.substr(at, size);
    at += taken.size();
    cut |= taken.size() < size;
    return taken;
  }
  std::uint64_t number(std::size_t size) { return from_big_endian(bytes(size)); }
  Bytes string() { return bytes(number(1)); }

  Bytes all;
  std::size_t at = 0;
  bool cut = false;
};

// Its end is where it claims to be, which can lie beyond the body's.
Anatomy::Entry get_entry(Fields& fields) {
  Anatomy::Entry entry{{fields.at, std::string(fields.string()), fields.number(8), fields.number(8),
                        fields.number(8)}};
  const std::size_t size = fields.number(4);
  entry.payload_at = fields.at;
  entry.end = fields.at + size + kTrailer;
  entry.record.payload = fields.bytes(size);
  entry.checksum = static_cast<std::uint16_t>(fields.number(kTrailer) >> 8);
  return entry;
}

}  // namespace

Anatomy::Anatomy(Bytes file) {
  Fields head{file.substr(0, kHeaderSize)};
  head.bytes(kMagic.size());
  header = {std::string(head.string()), head.number(8), static_cast<std::uint32_t>(head.number(4))};
  // A name that is too long takes a reader past the header.
  torn = file.size() < kHeaderSize || file.size() < 16U + static_cast<std::uint8_t>(file[3]);
  const std::size_t interval = header.beacon_interval;
  if (torn || head.cut || interval < kHeaderSize) return;

  body = file.substr(kHeaderSize, interval - kHeaderSize);
  for (std::size_t offset = interval; offset <= file.size(); offset += interval) {
    Fields fields{file.substr(offset, interval)};
    Beacon beacon{body.size(), offset};
    const bool opens = fields.bytes(1) == "\r";
    beacon.remaining = static_cast<std::uint32_t>(fields.number(4));
    for (std::uint64_t left = fields.number(1); left > 0 && !fields.cut; --left) {
      const std::size_t start = fields.at;
      fields.bytes(fields.number(1) + 26);
      beacon.markers.push_back(fields.all.substr(start, fields.at - start));
    }
    beacon.framed = fields.bytes(1) == "\r" && opens && fields.at < interval;
    beacon.bytes = fields.all.substr(0, fields.at);
    beacons.push_back(std::move(beacon));
    body += fields.all.substr(fields.at);
    torn = fields.cut;
  }
  Fields fields{body};
  while (fields.at < body.size()) {
    if (Entry entry = get_entry(fields); !fields.cut) entries.push_back(std::move(entry));
  }
  torn |= fields.cut;
}

std::string body_of(const Record& record) {
  std::string body;
  put_number(record.key.size(), 1, body);
  body += record.key.substr(0, UINT8_MAX);
  for (const std::uint64_t number : {record.shard, record.sequence, record.time_ms})
    put_number(number, 8, body);
  put_number(record.payload.size(), 4, body);
  body += record.payload;
  put_number(checksum(record.payload), 2, body);
  body += '\r';
  return body;
}

std::string file_around(const Header& header, Bytes body, const PutMarkers& put_markers) {
  const Bytes name = Bytes(header.name).substr(0, 112);
  std::string file(kMagic);
  put_number(name.size(), 1, file);
  file += name;
  put_number(header.created_ms, 8, file);
  put_number(header.beacon_interval, 4, file);
  file.resize(std::max(file.size(), kHeaderSize - 1));
  file.resize(kHeaderSize, '\r');

  const std::uint32_t interval = std::max<std::uint32_t>(header.beacon_interval, kHeaderSize);
  Markers markers;
  Fields ahead{body};
  std::size_t at = 0, record_end = 0;
  for (std::size_t boundary = interval;; boundary += interval) {
    const Bytes run = body.substr(at, boundary - file.size());
    file += run;
    if (file.size() < boundary) return file;
    for (at += run.size(); record_end < at;) {
      const Anatomy::Entry entry = get_entry(ahead);
      markers.add(entry.record, entry.checksum);
      record_end = entry.end;
    }
    file += '\r';
    put_number(record_end - at, 4, file);
    put_markers ? put_markers(file) : markers.put_next(interval, file);
    file += '\r';
  }
}

}  // namespace wirecheck::stream_file
