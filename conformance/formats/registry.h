// The table of operations, to which each format adds its rows.
#pragma once

#include "core/operation.h"

// A format is a folder here, one in fuzz/formats/, a page in docs/spec/, and its name in this line.
#define WIRECHECK_FORMATS(FORMAT) FORMAT(rs) FORMAT(msg) FORMAT(pipe_line) FORMAT(stream_file)

namespace wirecheck {

Table all_operations();

// Null if there is none.
inline const Operation* find_operation(std::string_view name) {
  return find_in(all_operations(), name);
}

}  // namespace wirecheck
