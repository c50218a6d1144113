#include "formats/msg/msg.h"

namespace wirecheck::msg {
namespace {

// The last `count` fields of a relay entry.
Values fields_with_body(std::size_t count, std::size_t body_size) {
  const Values entry = {"author", "", "1", "100", "a", "t", "", "", std::string(body_size, 'b')};
  return {entry.end() - count, entry.end()};
}

std::size_t field_count(Unit unit) { return unit == Unit::frame ? 1 : field_names(unit).size(); }

}  // namespace

std::vector<Workload> write_workloads(Unit unit) {
  return {{"body bytes", 1 << 20,
           [unit](std::size_t size) { return fields_with_body(field_count(unit), size); }}};
}

std::vector<Workload> read_workloads(Unit unit) {
  const auto encoded = [unit](std::size_t size) {
    Buffer buffer;
    return Values{std::string(write_unit(unit, fields_with_body(field_count(unit), size), buffer))};
  };
  const auto long_length = [](std::size_t digits) {
    return Values{std::string(digits, '9') + ":"};
  };
  return {{"body bytes", 1 << 20, encoded}, {"length digits", 1 << 16, long_length}};
}

std::vector<Workload> validate_workloads() {
  return {{"body bytes", kMaxBodySize, [](std::size_t size) { return fields_with_body(5, size); }}};
}

}  // namespace wirecheck::msg
