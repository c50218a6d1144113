// The header of a stream file.
#pragma once

#include <optional>
#include <string>

#include "stream_file_cursor.h"

namespace wirecheck::stream_file {

struct ParsedHeader {
  Header header;
  // Fewer than kHeaderSize if the input ends.
  std::size_t size = 0;
  // As far as the input has it.
  bool has_magic = false;
  bool has_interval = false;
  // Whether zeros and a CR follow the fields, which a reader does not require.
  bool has_exact_padding = false;
};

inline ParsedHeader parse_header(Source& source, std::uint64_t offset) {
  std::string bytes;
  source.each_piece(offset, kHeaderSize, [&](Bytes piece) { bytes += piece; });
  MemorySource fields(bytes);
  Cursor cursor{&fields, kMagic.size()};
  Header header{get_string(cursor), get_number<std::uint64_t>(cursor),
                get_number<std::uint32_t>(cursor)};
  const bool has_interval = !cursor.stopped && header.beacon_interval >= kHeaderSize;
  return {std::move(header), bytes.size(),
          kMagic.starts_with(Bytes(bytes).substr(0, kMagic.size())), has_interval,
          bytes.find_first_not_of('\0', cursor.offset) == kHeaderSize - 1 && bytes.back() == kCr};
}

// Returns the header at `offset` if it is just as a writer leaves it.
inline std::optional<Header> parse_exact_header(Source& source, std::uint64_t offset) {
  Cursor cursor{&source, offset + 1};
  for (const char expected : kMagic.substr(1)) {
    if (get_number<char>(cursor) != expected) return std::nullopt;
  }
  ParsedHeader parsed = parse_header(source, offset);
  if (!parsed.has_magic || !parsed.has_interval || !parsed.has_exact_padding) return std::nullopt;
  return std::move(parsed.header);
}

}  // namespace wirecheck::stream_file
