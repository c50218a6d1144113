#include "formats/rs/rs.h"

namespace wirecheck::rs {
namespace {

Values message_with(std::size_t payload_size, std::size_t header_count) {
  Values arguments = {"file", std::string(payload_size, 'p')};
  // Names of one size, so that comparing sizes does not spare a reader from comparing names.
  for (std::size_t i = 0; i < header_count; ++i) {
    arguments.insert(arguments.end(), {"name-" + std::to_string(100'000 + i), "value"});
  }
  return arguments;
}

}  // namespace

std::vector<Workload> seal_workloads() {
  return {{"payload bytes", 1 << 20, [](std::size_t size) { return message_with(size, 3); }},
          {"headers", 1 << 13, [](std::size_t count) { return message_with(16, count); }}};
}

std::vector<Workload> open_workloads(const Values& before) {
  std::vector<Workload> workloads = seal_workloads();
  for (Workload& workload : workloads) {
    workload.arguments = [before, message = workload.arguments](std::size_t size) {
      Values arguments = before;
      arguments.push_back(answer_seal(message(size)).fields[0]);
      return arguments;
    };
  }
  return workloads;
}

}  // namespace wirecheck::rs
