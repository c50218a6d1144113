// Writes each golden vector, in the layout of each target that can use it, to FOLDER/TARGET/.
#include <cstdio>
#include <filesystem>

#include "cases/fields.h"
#include "cases/vector.h"
#include "core/protocol.h"
#include "harness/model.h"
#include "support/files.h"
#include "support/user_error.h"

namespace wirecheck::fuzzing {
namespace {

using model::Seeds;

Seeds seeds_from(const Vector& vector) {
  Seeds seeds = {{"vector_file", write_vectors({&vector, 1})},
                 {"known_failures", "operations " + std::string(vector.request.operation->name) +
                                        "\n#: " + vector.catches + "\n" + vector.id + "\n"}};
  const auto add_exchange = [&](const Reply& reply) {
    seeds.emplace_back("protocol", request_line(vector.request) + "\n1 " +
                                       reply_text(*vector.request.operation, reply));
  };
  add_exchange(vector.expect);
  for (const ToleratedAnswer& tolerated : vector.tolerated) add_exchange(tolerated.answer);
  const Operation& operation = *vector.request.operation;
  if (const auto input = input_for(vector.request)) {
    seeds.emplace_back("model", std::string(operation.name) + " " + *input);
  }
  if (const auto add_seeds = model::row_for(operation).add_seeds) add_seeds(vector.request, seeds);
  return seeds;
}

}  // namespace
}  // namespace wirecheck::fuzzing

int main(int argc, char** argv) try {
  if (argc != 2) {
    std::fputs("Usage: write_seeds FOLDER\n", stderr);
    return 2;
  }
  std::size_t count = 0;
  for (const wirecheck::Vector& vector : wirecheck::golden_vectors()) {
    for (const auto& [target, seed] : wirecheck::fuzzing::seeds_from(vector)) {
      const std::filesystem::path folder = std::filesystem::path(argv[1]) / target;
      std::filesystem::create_directories(folder);
      wirecheck::write_file(folder / std::to_string(count++), seed);
    }
  }
} catch (const wirecheck::UserError& error) {
  // Such as a vector that the codec no longer agrees with.
  std::fprintf(stderr, "write_seeds: %s\n", error.what());
  return 1;
}
