#include "range_checksum.h"

#include <array>

#include "wirecheck/stream_file.h"

namespace wirecheck::stream_file {
namespace {

// Continuing any checksum over this many zero bytes gives the same checksum.
constexpr std::size_t kChecksumPeriod = 65'535;

// Multiplies two polynomials over GF(2), modulo that of the CRC.
std::uint16_t multiply_polynomials(std::uint16_t left, std::uint16_t right) {
  std::uint32_t product = 0;
  for (int bit = 0; bit < 16; ++bit) product ^= (left & (1U << bit)) * right;
  // Continuing a checksum over two zero bytes multiplies it by x^16.
  return checksum(Bytes("\0\0", 2), product >> 16) ^ static_cast<std::uint16_t>(product);
}

}  // namespace

std::uint16_t shift_checksum(std::uint16_t value, std::uint64_t count) {
  static const auto kPowers = [] {
    std::array<std::uint16_t, kChecksumPeriod> powers{1};
    for (std::size_t i = 1; i < powers.size(); ++i)
      powers[i] = checksum(Bytes("\0", 1), powers[i - 1]);
    return powers;
  }();
  return multiply_polynomials(value, kPowers[count % kChecksumPeriod]);
}

std::uint16_t RangeChecksum::compute(std::uint64_t begin, std::uint64_t end) {
  if (end - begin <= kCheckpointSpacing) return extend(0, begin, end);
  return compute_prefix(end) ^ shift_checksum(compute_prefix(begin), end - begin);
}

void RangeChecksum::release(std::uint64_t offset) {
  const std::uint64_t count = (offset / kCheckpointSpacing) - first_checkpoint_;
  // Prefixes can start anywhere, so the last checkpoint serves as well at a later offset.
  checkpoints_.erase(
      checkpoints_.begin(),
      checkpoints_.begin() + std::min<std::uint64_t>(count, checkpoints_.size() - 1));
  first_checkpoint_ += count;
}

std::uint16_t RangeChecksum::extend(std::uint16_t initial, std::uint64_t begin, std::uint64_t end) {
  source_.each_piece(begin, end - begin, [&](Bytes piece) { initial = checksum(piece, initial); });
  return initial;
}

std::uint16_t RangeChecksum::compute_prefix(std::uint64_t end) {
  const std::uint64_t index = (end / kCheckpointSpacing) - first_checkpoint_;
  while (checkpoints_.size() <= index) {
    const std::uint64_t offset = (first_checkpoint_ + checkpoints_.size()) * kCheckpointSpacing;
    checkpoints_.push_back(extend(checkpoints_.back(), offset - kCheckpointSpacing, offset));
  }
  return extend(checkpoints_[index], end - (end % kCheckpointSpacing), end);
}

}  // namespace wirecheck::stream_file
