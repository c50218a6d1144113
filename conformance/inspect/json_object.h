// Appends a JSON object member by member.
//
// Most of the output is hex, and a document tree would copy it, scan it for escapes and allocate
// for each member. So only what can need escaping goes through the JSON library.
#pragma once

#include <concepts>
#include <string>

#include "wirecheck/bytes.h"

namespace wirecheck::inspect {

// Each `name` is any valid UTF-8.
class JsonObject {
 public:
  explicit JsonObject(std::string& out) : out_(out) { out_ += '{'; }
  JsonObject(const JsonObject&) = delete;
  JsonObject& operator=(const JsonObject&) = delete;
  ~JsonObject() { out_ += '}'; }

  // REQUIRES: `value` is valid UTF-8.
  void text(Bytes name, Bytes value);
  void hex(Bytes name, Bytes value);
  void number(Bytes name, std::integral auto value) { member(name) += std::to_string(value); }
  void boolean(Bytes name, bool value) { member(name) += value ? "true" : "false"; }
  void null(Bytes name) { member(name) += "null"; }
  JsonObject object(Bytes name) { return JsonObject(member(name)); }

  // An array with an object for each item, which `fill` is given with the item.
  void objects(Bytes name, const auto& items, const auto& fill) {
    member(name) += '[';
    for (const auto& item : items) {
      if (out_.back() != '[') out_ += ',';
      JsonObject element(out_);
      fill(element, item);
    }
    out_ += ']';
  }

 private:
  std::string& member(Bytes name);

  std::string& out_;
};

}  // namespace wirecheck::inspect
