#include "wirecheck/headers.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <random>

#include "wirecheck/text.h"

namespace wirecheck::rs {
namespace {

constexpr std::size_t kMostToScan = 16;
constexpr std::size_t kFreeSlot = SIZE_MAX;

// Visits every byte of a name, four at a time if it has that many. The last two words can overlap.
void for_each_word(Bytes name, auto visit) {
  std::uint32_t word = 0;
  if (name.size() < sizeof word) {
    for (const char byte : name) visit(static_cast<std::uint8_t>(byte));
    return;
  }
  const auto visit_at = [&](std::size_t offset) {
    std::memcpy(&word, name.data() + offset, sizeof word);
    visit(word);
  };
  const std::size_t last = name.size() - sizeof word;
  for (std::size_t offset = 0; offset < last; offset += sizeof word) visit_at(offset);
  visit_at(last);
}

// The name as a polynomial, evaluated at a secret point modulo the prime 2^61 - 1. Nobody can
// prepare names that collide under it, as they can under std::hash.
std::uint64_t keyed_hash(Bytes name) {
  constexpr std::uint64_t kPrime = (1ULL << 61) - 1;
  static const std::uint64_t point = [] {
    std::random_device device;
    return std::uniform_int_distribution<std::uint64_t>(2, kPrime - 1)(device);
  }();
  std::uint64_t hash = name.size();
  for_each_word(name, [&](std::uint32_t word) {
    const __uint128_t product = (static_cast<__uint128_t>(hash) * point) + word;
    hash = static_cast<std::uint64_t>(product & kPrime) + static_cast<std::uint64_t>(product >> 61);
    hash = (hash & kPrime) + (hash >> 61);
  });
  // Folding one more product spreads names that differ only in their last word.
  const __uint128_t product = static_cast<__uint128_t>(hash) * point;
  return static_cast<std::uint64_t>(product ^ (product >> 64));
}

bool has_ascii_capital(Bytes name) {
  // Capitals lack the bit 0x20, which small letters, digits and '-' all have.
  std::uint32_t lacking = 0;
  for_each_word(name, [&](std::uint32_t word) { lacking |= ~word; });
  return (lacking & 0x20202020) != 0 && std::ranges::any_of(name, is_ascii_capital);
}

}  // namespace

Headers::Headers(std::initializer_list<Header> headers) {
  for (const Header& header : headers) set(header.name, header.value);
}

void Headers::set(Bytes name, Bytes value) {
  if (has_ascii_capital(name)) [[unlikely]] {
    name = lowered_names_.emplace_front(lowercase_ascii(name));
  }
  std::size_t* const slot = slots_.empty() ? nullptr : &slots_[slot_of(name)];
  const std::size_t position = slot != nullptr ? *slot : scan_for(name);
  if (position < size()) {
    headers_[position].value = value;
    return;
  }
  if (headers_.empty()) headers_.reserve(kMostToScan);
  headers_.emplace_back() = {name, value};
  if (slot != nullptr) *slot = size() - 1;
  if (size() > kMostToScan && size() * 2 > slots_.size()) grow_slots();
}

std::optional<Bytes> Headers::get(Bytes name) const {
  if (has_ascii_capital(name)) return get(lowercase_ascii(name));
  const std::size_t position = slots_.empty() ? scan_for(name) : slots_[slot_of(name)];
  if (position < size()) return headers_[position].value;
  return std::nullopt;
}

void Headers::clear() {
  headers_.clear();
  lowered_names_.clear();
  slots_.clear();
}

std::size_t Headers::scan_for(Bytes name) const {
  std::size_t position = 0;
  while (position < size() && headers_[position].name != name) ++position;
  return position;
}

// The slot that holds the name, or else the free one where it belongs.
std::size_t Headers::slot_of(Bytes name) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = keyed_hash(name) & mask;
  while (slots_[slot] != kFreeSlot && headers_[slots_[slot]].name != name) slot = (slot + 1) & mask;
  return slot;
}

void Headers::grow_slots() {
  slots_.assign(std::bit_ceil(size() * 4), kFreeSlot);
  for (std::size_t i = 0; i < size(); ++i) slots_[slot_of(headers_[i].name)] = i;
}

}  // namespace wirecheck::rs
