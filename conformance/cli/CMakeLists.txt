find_package(CLI11 REQUIRED)
add_executable(wirecheck adapter.cc arguments.cc bench.cc check.cc compose.cc explain.cc init.cc
  inspect.cc interop.cc main.cc oracle.cc)
add_executable(wirecheck::runner ALIAS wirecheck)
# Nothing stands on this layer, so it can see them all.
target_include_directories(wirecheck PRIVATE ..)
target_link_libraries(wirecheck PRIVATE wirecheck_runner wirecheck_guided wirecheck_inspect CLI11::CLI11)
# Nothing in it is hot, and CLI11 is slow to optimise. Not -O0, though: the linker would take this
# file's copies of std::string's members for the whole program.
target_compile_options(wirecheck PRIVATE -O1)

# By type, to leave out whatever building a starter in place has left behind.
set(starters c gno go java mjs mts py sh toml txt xml yaml)
list(TRANSFORM starters PREPEND */*.)
list(APPEND starters any/Dockerfile rust/*/*.rs rust/fuzz/Cargo.toml)
list(TRANSFORM starters PREPEND conformance/adapters/starters/)
wirecheck_embed(wirecheck starter_files ${starters})
