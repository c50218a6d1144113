// Boost.CRC takes a byte at a time, and each step waits for the last. A CRC is linear, so Boost's
// answers for each byte at each place of a block can instead be looked up together and XORed.
#include <array>
#include <boost/crc.hpp>

#include "wirecheck/stream_file.h"

namespace wirecheck::stream_file {
namespace {

constexpr std::size_t kBlockSize = 16;
using Table = std::array<std::array<std::uint16_t, 256>, kBlockSize>;

std::uint16_t boost_crc(Bytes bytes, std::uint16_t before) {
  boost::crc_optimal<16, 0xC867, kEmptyChecksum, 0, false, false> crc(before);
  crc.process_bytes(bytes.data(), bytes.size());
  return crc.checksum();
}

Table tabulate() {
  Table table;
  for (std::size_t place = 0; place < kBlockSize; ++place) {
    std::string rest_of_block(kBlockSize - place, '\0');
    for (std::size_t byte = 0; byte < table[place].size(); ++byte) {
      rest_of_block.front() = static_cast<char>(byte);
      table[place][byte] = boost_crc(rest_of_block, 0);
    }
  }
  return table;
}

}  // namespace

std::uint16_t checksum(Bytes bytes, std::uint16_t before) {
  static const Table kTable = tabulate();
  for (; bytes.size() >= kBlockSize; bytes.remove_prefix(kBlockSize)) {
    const auto* const block = reinterpret_cast<const std::uint8_t*>(bytes.data());
    unsigned sum = 0;
    for (std::size_t place = 2; place < kBlockSize; ++place) sum ^= kTable[place][block[place]];
    before = sum ^ kTable[0][block[0] ^ (before >> 8)] ^ kTable[1][block[1] ^ (before & 0xFF)];
  }
  return boost_crc(bytes, before);
}

}  // namespace wirecheck::stream_file
