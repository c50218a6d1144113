#include "inspect/json_object.h"

#include <nlohmann/json.hpp>

#include "support/hex.h"

namespace wirecheck::inspect {
namespace {

bool is_plain(char byte) { return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\'; }

// DEL and U+0080 to U+009F, which JSON allows unescaped and a terminal may obey.
bool has_high_control(Bytes text) {
  for (std::size_t at = text.find('\xC2'); at != Bytes::npos; at = text.find('\xC2', at + 1)) {
    if (static_cast<unsigned char>(text[at + 1]) < 0xA0) return true;
  }
  return text.contains('\x7F');
}

void put_string(Bytes text, std::string& out) {
  if (std::ranges::all_of(text, is_plain)) {
    out += '"';
    out += text;
    out += '"';
  } else {
    out += nlohmann::json(text).dump(-1, ' ', /*ensure_ascii=*/has_high_control(text));
  }
}

}  // namespace

std::string& JsonObject::member(Bytes name) {
  if (out_.back() != '{') out_ += ',';
  put_string(name, out_);
  return out_ += ':';
}

void JsonObject::text(Bytes name, Bytes value) { put_string(value, member(name)); }

void JsonObject::hex(Bytes name, Bytes value) {
  const std::size_t start = member(name).size();
  out_.append((2 * value.size()) + 2, '"');
  put_hex(value, &out_[start + 1]);
}

}  // namespace wirecheck::inspect
