// Takes encoded bytes apart into frames, as far as they go.
#include <algorithm>

#include "formats/msg/msg.h"
#include "support/split.h"

namespace wirecheck::msg {
namespace {

struct RawFrame {
  Bytes length;
  // Absent if no reading of the length fits. All that follows is then the rest.
  std::optional<Bytes> value;

  bool is_canonical() const { return value && length == std::to_string(value->size()); }
};

// Takes a unit's frames off the front of `bytes`, reading each length by its first run of digits.
std::vector<RawFrame> get_frames(Unit unit, Bytes& bytes) {
  std::vector<RawFrame> frames;
  while (frames.size() < shape_of(unit).fields.size() && bytes.contains(':')) {
    const Bytes length = bytes.substr(0, bytes.find(':'));
    bytes.remove_prefix(length.size() + 1);
    Bytes digits = length.substr(std::min(length.find_first_of("0123456789"), length.size()));
    const auto size =
        parse_number<std::size_t>(digits.substr(0, digits.find_first_not_of("0123456789")));
    frames.push_back({length});
    if (!size || *size > bytes.size()) break;
    frames.back().value = bytes.substr(0, *size);
    bytes.remove_prefix(*size);
  }
  return frames;
}

// An odd length keeps its spelling around whatever size its value comes to have.
std::string respelled(std::string length, std::size_t old_size, std::size_t size) {
  const std::string old_digits = std::to_string(old_size);
  const std::size_t at = length.find(old_digits);
  return at == Bytes::npos ? length : length.replace(at, old_digits.size(), std::to_string(size));
}

}  // namespace

void lay_out_frames(Unit unit, Bytes bytes, Parts& parts) {
  const auto add = [&](std::string_view label, Bytes part) {
    parts.push_back({label, std::string(part), Part::Role::detail});
  };
  for (std::size_t i = 0; const auto& [length, value] : get_frames(unit, bytes)) {
    add("length", length);
    if (value) add(shape_of(unit).fields[i++].name, *value);
  }
  if (!bytes.empty()) add("rest", bytes);
}

// A piece for each value, one before it for a length that is not canonical, and one for the rest.
Pieces take_frames_apart(Unit unit, Bytes bytes) {
  Pieces pieces;
  if (const auto read = read_unit(unit, bytes, kCanonical); !read)
    pieces.flaw = read.error().description();
  const auto add = [&](Field field, Bytes value) {
    pieces.shape.fields.push_back(std::move(field));
    pieces.values.emplace_back(value);
  };
  struct Slot {
    bool has_length;
    bool is_excess;
    std::optional<std::size_t> size;
  };
  std::vector<Slot> slots;
  for (const RawFrame& raw : get_frames(unit, bytes)) {
    const std::optional<Bytes>& value = raw.value;
    // Just past the end, it is by how much that matters.
    const std::size_t claimed = parse_number<std::size_t>(raw.length).value_or(0);
    const bool is_excess =
        !value && claimed - bytes.size() - 1 < 1000 && raw.length == std::to_string(claimed);
    if (is_excess) {
      add({.name = "excess length", .plain = "0"}, std::to_string(claimed - bytes.size()));
    } else if (!raw.is_canonical()) {
      add({.name = "length", .plain = std::to_string(value.value_or(bytes).size())}, raw.length);
    }
    if (value) add(shape_of(unit).fields[slots.size()], *value);
    slots.push_back(
        {!raw.is_canonical(), is_excess, value ? std::optional(value->size()) : std::nullopt});
  }
  // Behind a frame that is whole, only unframe allows more.
  const bool cut = !slots.empty() && !slots.back().size;
  if (unit == Unit::frame || !bytes.empty() || cut)
    add({.name = "rest", .plain = cut ? "rest" : ""}, bytes);

  pieces.join = [slots](std::span<const std::string> values) {
    std::string joined;
    auto next = values.begin();
    for (const auto& [has_length, is_excess, size] : slots) {
      const std::string* const length = has_length ? &*next++ : nullptr;
      if (const auto excess = is_excess ? parse_number<std::uint32_t>(*length) : std::nullopt) {
        return joined + std::to_string(*excess + next->size()) + ":" + *next;
      }
      const Bytes value = size ? Bytes(*next++) : Bytes();
      joined += length == nullptr ? std::to_string(value.size())
                : size            ? respelled(*length, *size, value.size())
                                  : *length;
      joined.append(1, ':').append(value);
    }
    return next == values.end() ? joined : joined + *next;
  };
  return pieces;
}

}  // namespace wirecheck::msg
