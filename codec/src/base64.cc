#include "wirecheck/base64.h"

#include <simdutf.h>

#include <algorithm>

#include "addressable.h"

namespace wirecheck::base64 {
namespace {

// Not find_first_not_of, which searches the whole alphabet for each byte.
bool is_foreign(char byte) { return !simdutf::base64_valid_or_padding(byte); }

Error why_not_canonical(Bytes text, simdutf::error_code code) {
  const std::size_t foreign = std::ranges::find_if(text, is_foreign) - text.begin();
  if (foreign < text.size()) return {Cause::base64_character, foreign};
  const std::size_t padding = std::min(text.find('='), text.size());
  if (code == simdutf::BASE64_EXTRA_BITS) return {Cause::base64_spare_bits, padding - 1};
  return {Cause::base64_padding, padding};
}

}  // namespace

char* encode(Bytes bytes, char* out) {
  check_addressable(bytes.data(), bytes.size());
  check_addressable(out, encoded_size(bytes.size()));
  return out + simdutf::binary_to_base64(bytes.data(), bytes.size(), out);
}

Result<Bytes> decode(Bytes text, Buffer& out) {
  const std::size_t most = text.size() * 3 / 4;
  char* const bytes = out.reset(most);
  check_addressable(text.data(), text.size());
  check_addressable(bytes, most);
  const simdutf::result result = simdutf::base64_to_binary(
      text.data(), text.size(), bytes, simdutf::base64_default, simdutf::strict);
  // Even in strict mode simdutf skips ASCII whitespace, which shows in the size.
  if (result.error != simdutf::SUCCESS || encoded_size(result.count) != text.size()) {
    return why_not_canonical(text, result.error);
  }
  return Bytes(bytes, result.count);
}

}  // namespace wirecheck::base64
