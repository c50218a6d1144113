// A stream file as a reader sees it that checks nothing, and the same the other way round.
#pragma once

#include <functional>

#include "formats/stream_file/stream_file.h"

namespace wirecheck::stream_file {

// The checksum and the CR.
inline constexpr std::size_t kTrailer = 3;

// Offsets count in the body, which is what follows the header, without the beacons.
struct Anatomy {
  struct Entry {
    Record record;
    std::size_t payload_at, end;
    std::uint16_t checksum;
  };
  struct Beacon {
    std::size_t at, offset_in_file;
    Bytes bytes;
    std::uint32_t remaining;
    std::vector<Bytes> markers;
    // Whether it has both CRs, and is shorter than the interval.
    bool framed;
  };

  explicit Anatomy(Bytes file);
  Anatomy(const Anatomy&) = delete;

  // Where the whole records end.
  std::size_t end_of_entries() const { return entries.empty() ? 0 : entries.back().end; }

  Header header;
  std::string body;
  std::vector<Entry> entries;
  std::vector<Beacon> beacons;
  // Whether it ends inside the header, a record or a beacon.
  bool torn = false;
};

// Appends a beacon's count and markers.
using PutMarkers = std::function<void(std::string& out)>;

// These check nothing, so that they can make what the writer never would.
std::string body_of(const Record& record);
// By default it has the markers that are due.
std::string file_around(const Header& header, Bytes body, const PutMarkers& put_markers = {});

}  // namespace wirecheck::stream_file
