wirecheck_layer(
  content.cc judge.cc operation.cc protocol.cc shape.cc shrink.cc spec.cc
  ON wirecheck_support FUZZED)

# The spec is the tables of these pages. Its IDs are also compiled into spec_ids.h.
wirecheck_embed(wirecheck_core spec_pages docs/spec/*.md)
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/spec/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
set(spec "")
foreach(page IN LISTS pages)
  file(READ ${page} text)
  string(APPEND spec "${text}")
endforeach()
string(REGEX MATCHALL "\n\\| `[a-z0-9.-]+` \\| (required|recommended)" rule_ids "${spec}")
string(REGEX MATCHALL "\n\\| `[a-z0-9-]+` \\| `" tolerance_ids "${spec}")
foreach(ids IN ITEMS rule_ids tolerance_ids)
  list(TRANSFORM ${ids} REPLACE "\n\\| `([^`]+)`.*" "\"\\1\"")
  list(JOIN ${ids} ", " ${ids})
endforeach()
configure_file(spec_ids.h.in include/spec_ids.h @ONLY)
