file(GLOB models CONFIGURE_DEPENDS formats/*/*.cc)
add_library(fuzz_harness STATIC harness/harness.cc harness/model.cc ${models})
# It calls a target's check_input, so the properties, which have none, must link without it.
set_source_files_properties(harness/harness.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(fuzz_harness PUBLIC .)
target_link_libraries(fuzz_harness PUBLIC wirecheck_cases PRIVATE simdutf::simdutf)
if(WIRECHECK_FUZZ_FLAGS)
  # The checks and the model guide the fuzzer with their branches. Tracing their comparisons too
  # would only slow it down.
  set(check_flags ${WIRECHECK_FUZZ_FLAGS} -O2 -fno-sanitize-coverage=trace-cmp)
  target_compile_options(fuzz_harness PRIVATE ${check_flags})
endif()

set(engine ${WIRECHECK_FUZZ_ENGINE})
# Without this, libFuzzer would go on to fuzz after it has replayed a folder.
set(replay_only -runs=0)
if(NOT engine)
  add_library(fuzz_replay OBJECT harness/replay.cc)
  target_link_libraries(fuzz_replay PRIVATE fuzz_harness)
  set(engine fuzz_replay)
  set(replay_only "")
endif()

# Each targets/NAME.cc becomes the program NAME_fuzzer, and a test that replays corpus/NAME.
add_custom_target(fuzzers)
file(GLOB sources CONFIGURE_DEPENDS targets/*.cc)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(${name}_fuzzer ${source})
  target_compile_options(${name}_fuzzer PRIVATE ${check_flags})
  target_link_libraries(${name}_fuzzer PRIVATE fuzz_harness ${engine})
  add_dependencies(fuzzers ${name}_fuzzer)
  add_test(NAME corpus.${name}
    COMMAND ${name}_fuzzer ${replay_only} ${PROJECT_SOURCE_DIR}/corpus/${name})
endforeach()

add_executable(write_seeds EXCLUDE_FROM_ALL harness/write_seeds.cc)
target_link_libraries(write_seeds PRIVATE fuzz_harness)

if(WIRECHECK_TESTS)
  add_subdirectory(properties)
endif()
