// Several values in one input. Its first byte is the separator between them, so a mutation inside
// one value leaves the others alone, as it would not behind a length.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "formats/registry.h"

namespace wirecheck {

// Past the end, every value is empty or 0.
class Fields {
 public:
  explicit Fields(Bytes input)
      : separator_(input.empty() ? '\0' : input[0]), rest_(input.substr(input.empty() ? 0 : 1)) {}

  bool empty() const { return rest_.empty(); }
  Bytes rest() const { return rest_; }
  Bytes get_bytes();
  // The last eight bytes of a value, most significant first.
  std::uint64_t get_number();

 private:
  char separator_;
  Bytes rest_;
};

// Takes an operation's name and a space off the front of `input`, or else gives null. A number in
// its place would come to mean another operation when the table grows.
const Operation* get_operation(Bytes& input);

// Any bytes make a number or a word.
std::string value_from(const Field& field, Bytes bytes);

// Keys and text come as they are, so they can repeat and need not be UTF-8.
Request request_from(const Operation& operation, Bytes input);

// The reverse. Nothing if the arguments leave no byte free to be the separator.
std::optional<std::string> input_for(const Request& request);

}  // namespace wirecheck
