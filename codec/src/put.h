// The copy that every writer is made of.
#pragma once

#include "wirecheck/bytes.h"

namespace wirecheck {

// Returns the end of what it wrote.
inline char* put(Bytes bytes, char* out) { return out + bytes.copy(out, bytes.size()); }

}  // namespace wirecheck
