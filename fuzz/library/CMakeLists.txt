add_library(wirecheck_fuzz STATIC target.cc)
add_library(wirecheck::fuzz ALIAS wirecheck_fuzz)
set_target_properties(wirecheck_fuzz PROPERTIES EXPORT_NAME fuzz)
target_include_directories(wirecheck_fuzz PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(wirecheck_fuzz PRIVATE wirecheck_guided)
# The engine and the user's code may be archives too. This way their order does not matter.
set(mark $<$<PLATFORM_ID:Darwin>:_>)
set(roots -u,${mark}LLVMFuzzerTestOneInput,-u,${mark}wirecheck_answer)
target_link_options(wirecheck_fuzz INTERFACE LINKER:${roots})
set(fuzz_roots ${roots} PARENT_SCOPE)
wirecheck_keep_out_of_users_coverage(wirecheck_fuzz)
