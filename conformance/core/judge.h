// The one place where a reply is found right, tolerated or wrong.
#pragma once

#include <compare>
#include <string>
#include <vector>

#include "core/operation.h"

namespace wirecheck {

// Unlike the others, this one counts only where it is allowed by name.
inline constexpr ToleranceId kTextOnly = "text-only";

// Which tolerated answers fail all the same.
struct Policy {
  bool strict = false;
  std::vector<std::string> allowed;
  std::vector<std::string> denied;

  bool denies(std::string_view tolerance) const;
  // In one order, and without any that change nothing.
  std::vector<std::string> as_options() const;
};

// What must stay the same for two failures to be one fault.
struct Fault {
  Fault(const Reply& reply, const Verdict& verdict)
      : rule(verdict.broken_rule),
        harm(verdict.harm),
        status(reply.status),
        denied(verdict.tolerances.empty() ? ToleranceId() : verdict.tolerances[0]) {}

  std::string_view rule;
  Harm harm;
  Status status;
  std::string_view denied;

  auto operator<=>(const Fault&) const = default;
};

// Whether the request or its right answer holds bytes that are not UTF-8, so that a port with a
// string API cannot express it.
bool is_binary(const Request& request);

// A verdict that fails only for the policy's sake lists the tolerance that was denied.
Verdict judge(const Request& request, const Reply& reply, const Policy& policy = {});

}  // namespace wirecheck
