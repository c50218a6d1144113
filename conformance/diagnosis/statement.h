// Puts clauses into words, with as few statements as say the same.
#pragma once

#include <string>
#include <vector>

#include "diagnosis/condition.h"

namespace wirecheck {

// Clauses that one phrase covers.
struct Statement {
  std::string text;
  Clauses clauses;
};
std::vector<Statement> statements_of(const Clauses& clauses);

}  // namespace wirecheck
