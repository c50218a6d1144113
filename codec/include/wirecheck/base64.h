// RFC 4648's standard base64, in its canonical spelling alone.
#pragma once

#include <cstddef>

#include "wirecheck/bytes.h"
#include "wirecheck/result.h"

namespace wirecheck::base64 {

constexpr std::size_t encoded_size(std::size_t size) { return (size + 2) / 3 * 4; }

// Returns the end of what it wrote. REQUIRES: `out` has room for encoded_size(bytes.size()).
char* encode(Bytes bytes, char* out);

// Accepts exactly what encode can write.
Result<Bytes> decode(Bytes text, Buffer& out);

}  // namespace wirecheck::base64
