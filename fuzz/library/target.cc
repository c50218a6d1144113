// A fuzz target for someone else's implementation, reached through wirecheck_answer.
#include <fmt/format.h>

#include <cstdint>
#include <cstdlib>

#include "guided/oracle.h"
#include "support/system.h"
#include "support/user_error.h"
#include "wirecheck/fuzz.h"

// Weak, because an engine that has none never calls the custom mutator either.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" [[gnu::weak]] std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size,
                                                      std::size_t most);

namespace wirecheck::guided {
namespace {

Bytes call(const std::string& request) {
  const char* const reply = wirecheck_answer(request.c_str());
  Bytes line = reply == nullptr ? "" : reply;
  if (line.ends_with('\n')) line.remove_suffix(1);
  return line;
}

// For a target that is set up wrongly. Exit handlers are skipped, since libFuzzer's would blame the
// input and save it as a crash.
auto or_exit(const auto& action) {
  try {
    return action();
  } catch (const UserError& error) {
    system::print_error(fmt::format("wirecheck: {}\n", error.what()));
    std::_Exit(2);
  }
}

Oracle& oracle() {
  static Oracle oracle = or_exit([] { return Oracle(call, system::print_error); });
  return oracle;
}

std::string mutate_bytes(std::string bytes, std::size_t most) {
  const std::size_t size = bytes.size();
  bytes.resize(most);
  bytes.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(bytes.data()), size, most));
  return bytes;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto request = oracle().read({reinterpret_cast<const char*>(data), size});
  if (!request) return 0;
  // Before it is asked, because nothing here runs after a crash.
  or_exit([&] { save_if_wanted(*request); });
  const auto report = or_exit([&] { return oracle().check(*request); });
  if (!report) return 0;
  system::print_error(*report);
  std::abort();
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  char* const bytes = reinterpret_cast<char*>(data);
  const auto input = mutate_input({bytes, size}, oracle().offered(), seed, mutate_bytes);
  if (!input || input->size() > most) return LLVMFuzzerMutate(data, size, most);
  return input->copy(bytes, most);
}
// NOLINTEND(readability-identifier-naming)

}  // namespace wirecheck::guided
