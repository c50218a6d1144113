wirecheck_test(conformance_test
  baseline_test.cc
  generator_test.cc
  guided_test.cc
  isolate_test.cc
  judge_test.cc
  known_failures_test.cc
  protocol_test.cc
  secrets_test.cc
  shape_test.cc
  shrink_test.cc
  text_test.cc
  vectors_test.cc
  window_test.cc)
target_link_libraries(conformance_test PRIVATE wirecheck_guided wirecheck_runner)

add_executable(judge_recording judge_recording.cc)
target_link_libraries(judge_recording PRIVATE wirecheck_cases)
add_executable(confirm_conditions confirm_conditions.cc)
target_link_libraries(confirm_conditions PRIVATE wirecheck_runner)

# The commands as users call them.
find_package(Python3 3.14 REQUIRED)
file(GLOB command_tests CONFIGURE_DEPENDS commands/test_*.py)
foreach(test IN LISTS command_tests)
  cmake_path(GET test STEM name)
  add_test(NAME commands.${name} COMMAND Python3::Interpreter -B ${test})
  set_tests_properties(commands.${name} PROPERTIES
    ENVIRONMENT WIRECHECK=$<TARGET_FILE:wirecheck> TIMEOUT 600)
endforeach()

foreach(name IN ITEMS inspect repair)
  add_test(NAME ${name}
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/inspect/test_${name}.py)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT WIRECHECK=$<TARGET_FILE:wirecheck> TIMEOUT 300)
endforeach()

set_tests_properties(commands.test_gate commands.test_unruly_adapters PROPERTIES COST 2000)

add_subdirectory(reports)

# Every mutant of the example port must be killed. The other tests take a sample of the mutants, or
# all of them with WIRECHECK_FULL=1.
foreach(name IN ITEMS test_diagnosis test_examples test_kills test_mutants test_pairs)
  add_test(NAME mutants.${name}
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/mutants/${name}.py)
  set_tests_properties(mutants.${name} PROPERTIES
    ENVIRONMENT "WIRECHECK=$<TARGET_FILE:wirecheck>;CONFIRM_CONDITIONS=$<TARGET_FILE:confirm_conditions>"
    TIMEOUT 14400 COST 1000)
endforeach()
set_tests_properties(mutants.test_kills PROPERTIES LABELS ci)
# Each of these uses two cores.
set_tests_properties(mutants.test_kills mutants.test_mutants PROPERTIES COST 5000 PROCESSORS 2)
