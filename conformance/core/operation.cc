#include "core/operation.h"

#include <algorithm>

namespace wirecheck {

std::string_view name_of(Status status) {
  constexpr std::string_view kNames[] = {"ok",      "reject", "error", "malformed",
                                         "skipped", "died",   "hung"};
  return kNames[static_cast<std::size_t>(status)];
}

const Operation* find_in(Table table, std::string_view name) {
  const auto operation = std::ranges::find(table, name, &Operation::name);
  return operation == table.end() ? nullptr : &*operation;
}

Reply Request::answer_nearest(const Reply& actual) const {
  if (operation->nearest == nullptr || actual.status != Status::ok) return reference_answer();
  return {Status::ok, operation->nearest(arguments, actual.fields)};
}

std::size_t Request::size() const {
  std::size_t size = arguments.size();
  for (const std::string& argument : arguments) size += argument.size();
  return size;
}

Values meaning_of(const Request& request, const Reply& reply) {
  const Operation& operation = *request.operation;
  if (reply.status != Status::ok) {
    Values tokens = reply.fields;
    if (operation.results.group.unordered) std::ranges::sort(tokens);
    return tokens;
  }
  return operation.meaning != nullptr ? operation.meaning(request.arguments, reply.fields)
                                      : operation.results.normalised(reply.fields);
}

}  // namespace wirecheck
