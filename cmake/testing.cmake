find_package(GTest REQUIRED)
include(GoogleTest)

# wirecheck_test(NAME SOURCE...): a GoogleTest program whose cases CTest runs one by one.
function(wirecheck_test name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE GTest::gtest_main GTest::gmock)
  target_compile_definitions(${name} PRIVATE WIRECHECK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Optimising a test's own code costs more time than it saves.
  target_compile_options(${name} PRIVATE -O0)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES TIMEOUT 300)
endfunction()
