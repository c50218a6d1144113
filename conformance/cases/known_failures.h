// The list of failures that a port has for now (docs/use/known-failures.md).
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "cases/pins.h"
#include "core/operation.h"

namespace wirecheck {

inline constexpr std::size_t kMaxListSize = 16 << 20;

struct KnownFailure {
  // A vector's ID or, if `generated`, the rule that the cases break. Without pins it can be a glob.
  std::string name;
  bool generated = false;
  // The operation of the generated cases, if they are pinned.
  const Operation* operation = nullptr;
  // A vector's own request is number 0, and those that it sends first count back from there.
  Pins pins;
  // For an entry without pins: whether it speaks of crashes too.
  bool crash = false;
  bool flaky = false;
  // The user's comment lines above it, and the comment at its end.
  std::vector<std::string> comments;
  std::string remark;
  // The heading that it is written under.
  std::string cause;
  std::size_t line = 0;

  // As it is written, without pins and comments.
  std::string text() const;
  // Whether it matches a vector's ID or, if `is_generated`, a rule.
  bool names(bool is_generated, std::string_view id) const;
};

// A remark as a line of its own, where it must not pass for a heading.
std::string comment_line(const std::string& remark);

struct KnownFailures {
  // What wrote the pins. A list from before there were pins has no release.
  std::string release;
  std::vector<std::string> options;
  // The operations that the adapter must offer.
  std::vector<const Operation*> operations;
  bool large_requests = false;
  std::vector<KnownFailure> entries;
  // The comment lines that belong to no entry.
  std::vector<std::string> comments;
};

// Throws a UserError with the file's name, the line and the cause.
KnownFailures parse_known_failures(std::string_view file_name, std::string_view text);

// With the entries grouped under their causes, in the order in which each cause first occurs.
std::string write_known_failures(const KnownFailures& known);

}  // namespace wirecheck
