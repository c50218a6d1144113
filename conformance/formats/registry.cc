#include "formats/registry.h"

namespace wirecheck {

#define DECLARE(format)                \
  namespace format {                   \
  std::vector<Operation> operations(); \
  }
WIRECHECK_FORMATS(DECLARE)

Table all_operations() {
  static const std::vector<Operation> table = [] {
    std::vector<Operation> rows;
#define APPEND(name) \
  for (Operation& row : name::operations()) rows.emplace_back(std::move(row)).format = #name;
    WIRECHECK_FORMATS(APPEND)
    return rows;
  }();
  return table;
}

}  // namespace wirecheck
