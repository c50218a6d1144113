// Recovery from any modelled corruption of a stream file is complete, sound and linear.
#include "formats/stream_file/corruption.h"
#include "harness/harness.h"

namespace wirecheck::fuzzing {

void check_input(Bytes input) {
  const auto [incomplete, unsound, superlinear] = check_recovery(input);
  for (const std::optional<std::string>& violation : {incomplete, unsound, superlinear}) {
    if (violation) fail(violation->c_str(), __FILE__, __LINE__);
  }
}

}  // namespace wirecheck::fuzzing
