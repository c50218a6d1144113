wirecheck_layer(characters.cc escape.cc files.cc hex.cc pending_file.cc secrets.cc system.cc
  ON wirecheck::codec $<BUILD_INTERFACE:fmt::fmt-header-only> FUZZED)
target_link_libraries(wirecheck_support PRIVATE $<BUILD_INTERFACE:simdutf::simdutf>)
target_compile_definitions(wirecheck_support
  PUBLIC $<BUILD_INTERFACE:WIRECHECK_VERSION="${PROJECT_VERSION}">)
# GCC vectorises the hex loops only at -O3.
target_compile_options(wirecheck_support PRIVATE $<$<CONFIG:Release>:-O3>)
