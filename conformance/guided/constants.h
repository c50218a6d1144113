// A dictionary for an engine that misses comparisons: Go's sees none, and others only some.
#pragma once

#include "core/shape.h"

namespace wirecheck::guided {

// The literals of source code in most languages, each once: strings, lists of bytes, and large
// numbers as digits and as bytes in both orders. A literal that it misreads is only a useless word.
Values constants_in(Bytes source);

}  // namespace wirecheck::guided
