// How to see inside a field whose bytes have a structure: to show it, and to shrink it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/shape.h"

namespace wirecheck {

// A labelled piece of a request or a reply.
struct Part {
  enum class Role : std::uint8_t {
    // An argument or a result, as it is sent.
    field,
    // Something inside the field before it, which nobody could read without decoding.
    decoded,
    // A finer piece of that field, for reports that have room.
    detail,
  };

  std::string_view label;
  std::string bytes;
  Role role = Role::field;
  // Whether it is a word or a number, shown without quotes.
  bool is_token = false;
};
using Parts = std::vector<Part>;

// Bytes taken apart, so that a piece can be edited and the lengths around it put right.
struct Pieces {
  // A piece without a name only holds the others in place.
  Shape shape;
  Values values;
  std::function<std::string(std::span<const std::string>)> join;
  // What is wrong or irregular about the bytes, if anything.
  std::string_view flaw;
  // Whether editing the joined bytes directly would only scramble them, as it does base64.
  bool opaque = false;
  // For bytes that are sound but irregular, and so come apart badly: the regular ones that say the
  // same.
  std::optional<std::string> regular;
};

struct Encoding {
  // Appends as many parts as it can make out.
  void (*lay_out)(Bytes bytes, Parts& parts);
  Pieces (*take_apart)(Bytes bytes);
  // What is true of the bytes but shows in no one piece, such as "a beacon cuts a record".
  std::vector<std::string_view> (*features)(Bytes bytes) = nullptr;
};

Parts lay_out(const Shape& shape, const Values& values);

}  // namespace wirecheck
