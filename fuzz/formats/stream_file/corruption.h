// A model of corrupt stream files, and the properties of recovery that must hold for each.
#pragma once

#include <optional>
#include <string>

#include "wirecheck/bytes.h"

namespace wirecheck::fuzzing {

struct RecoveryViolations {
  // Each describes the first violation of its property.
  std::optional<std::string> incomplete, unsound, superlinear;
};

// Writes a valid file, corrupts it, and reads it. `script` makes every decision: the records, among
// them nested files and payloads of CR, and up to four overwrites, zeroings, insertions, deletions,
// duplications, truncations and concatenations.
RecoveryViolations check_recovery(Bytes script);

}  // namespace wirecheck::fuzzing
