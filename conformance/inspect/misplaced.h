// Names what was done to data that is in sight, but not where or how a reader needs it.
#pragma once

#include <string>

#include "wirecheck/bytes.h"

namespace wirecheck::inspect {

// Each gives nothing if it sees no sign.

// "gzip" and the like.
std::string_view compression_of(Bytes head);

// "a hex dump of an envelope" and the like.
std::string_view dump_of(Bytes head);

// Why a record that opens as bare was probably meant as an envelope, or a line as one with a key.
std::string find_misplaced(Bytes record, bool is_line);

}  // namespace wirecheck::inspect
