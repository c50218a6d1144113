#include "diagnosis/trigger.h"

namespace wirecheck {
namespace {

// A condition with a lower failure rate is too broad to justify replacing whole fields, which would
// also remove the trigger of any other bug.
constexpr double kMinFailureRate = 0.9;
// Removing one trigger can expose another, such as the next invalid byte.
constexpr int kMaxPassCount = 4;

// Edits only what the condition names. Returns nothing if that changes nothing.
std::optional<Request> remove_matches(const Request& request, const Clause& condition) {
  Content content(request);
  if (!condition.take_out(content)) return std::nullopt;
  Request remainder = content.assemble(content.values);
  if (find_flaw(remainder) || condition.holds(View(remainder))) return std::nullopt;
  // Repairing a format error that the condition does not name would remove too much.
  if (!condition.holds(View(request)) && Content(remainder).flaw != content.flaw)
    return std::nullopt;
  return remainder;
}

// Returns the first of these that does not satisfy `condition`: the request with one field reset to
// its default value, and the operation's default requests.
std::optional<Request> reset_fields(const Request& request, const Clause& condition) {
  const auto is_remainder = [&](const Request& candidate) {
    return !find_flaw(candidate) && !condition.holds(View(candidate));
  };
  const Content content(request);
  const std::size_t count =
      std::min(content.values.size(), content.shape.fields.size() + content.shape.row_size());
  for (std::size_t index = 0; index < count; ++index) {
    Request candidate = content.with(index, content.shape.plain_at(index));
    if (is_remainder(candidate)) return candidate;
  }
  for (Request& candidate : specimens_of(*request.operation)) {
    if (is_remainder(candidate)) return std::move(candidate);
  }
  return std::nullopt;
}

}  // namespace

TriggerRemoval remove_triggers(const Request& request, std::span<const Trigger> triggers) {
  Request remainder = request;
  for (int pass = 0; pass < kMaxPassCount; ++pass) {
    const Request before = remainder;
    for (const auto& [condition, failure_rate] : triggers) {
      if (condition.operation != request.operation) continue;
      std::optional<Request> edited = remove_matches(remainder, condition);
      if (!edited && failure_rate > kMinFailureRate && condition.holds(View(remainder))) {
        edited = reset_fields(remainder, condition);
        if (!edited) return {.is_unavoidable = true};
      }
      if (edited) remainder = std::move(*edited);
    }
    if (remainder == before) break;
  }
  if (remainder == request) return {};
  return {std::move(remainder)};
}

}  // namespace wirecheck
