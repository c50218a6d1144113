# Checks of the built project from outside. Plain scripts/test leaves out those with a label:
#
#   ci       needs Cargo, valgrind or other compilers. .ci/run runs these.
#   full     too slow for every change. scripts/test --full runs these, and those of ci.
#   release  needed only before a release. scripts/test --release runs these alone.
#
# A check fails if it lacks a tool. `scripts/setup checks` installs all but the toolchains.
set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(venv ${PROJECT_SOURCE_DIR}/.deps/venv/bin)

# add_check(NAME [LABEL label] [AFTER check...] COMMAND word...)
function(add_check name)
  cmake_parse_arguments(PARSE_ARGV 1 check "" LABEL "AFTER;COMMAND")
  add_test(NAME ${name} COMMAND ${check_COMMAND})
  set_tests_properties(${name} PROPERTIES
    LABELS "${check_LABEL}" ENVIRONMENT WIRECHECK=$<TARGET_FILE:wirecheck> TIMEOUT 3600
    FIXTURES_SETUP ${name} FIXTURES_REQUIRED "${check_AFTER}")
endfunction()

add_check(recordings COMMAND ${here}/recordings.sh $<TARGET_FILE:judge_recording>)

add_test(NAME layers COMMAND_EXPAND_LISTS COMMAND ${here}/layers.sh ${CMAKE_CXX_COMPILER}
  "-I$<JOIN:$<TARGET_PROPERTY:wirecheck_formats,INCLUDE_DIRECTORIES>,;-I>")

add_check(content_tables COMMAND python3 -B ${here}/content_tables.py)

add_check(hint_list COMMAND python3 -B ${here}/hint_list.py)
set_tests_properties(hint_list PROPERTIES
  ENVIRONMENT_MODIFICATION PYTHONPATH=set:${here}/../mutants)

add_check(crate.conformance LABEL ci COMMAND ${here}/crate.sh conformance)
add_check(crate.carriers LABEL full COMMAND ${here}/crate.sh carriers)
add_check(crate.carrier_adapters LABEL full COMMAND ${here}/crate.sh carrier_adapters)
add_check(crate.long_fuzz LABEL release COMMAND ${here}/crate.sh long_fuzz)

add_check(starters LABEL full COMMAND ${here}/starters.sh)
add_check(gno LABEL full COMMAND ${here}/gno.sh)

set(archive ${PROJECT_BINARY_DIR}/${archive_name})
add_check(archive LABEL ci COMMAND ${CMAKE_CPACK_COMMAND}
  --config ${PROJECT_BINARY_DIR}/CPackConfig.cmake -B ${PROJECT_BINARY_DIR})
add_check(fuzz_services LABEL ci AFTER archive COMMAND ${here}/fuzz_services.sh ${archive})
add_check(package LABEL full AFTER archive COMMAND ${here}/package.sh ${archive})
add_check(package.rebuilt LABEL release AFTER archive
  COMMAND ${here}/package.sh ${archive} crate libcxx)

add_check(wheel LABEL ci COMMAND ${here}/wheel.sh ${PROJECT_BINARY_DIR})
set(installed ${PROJECT_BINARY_DIR}/venv/bin)
set(with_wheel ENVIRONMENT PIP_REQUIRE_VIRTUALENV=1
  ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${installed})

add_check(manual LABEL ci AFTER archive wheel
  COMMAND ${installed}/python -B ${here}/manual.py ${archive} ${PROJECT_BINARY_DIR}/wirecheck.whl)
# It installs the wheel again.
set_tests_properties(manual PROPERTIES ${with_wheel} RESOURCE_LOCK venv)

# add_kit(LANGUAGE LABEL PART...). debian13 has the part `fuzz` of JavaScript and TypeScript.
function(add_kit language label)
  add_check(kit.${language} LABEL ${label} AFTER wheel COMMAND ${here}/kit.sh ${language} ${ARGN})
  set_tests_properties(kit.${language} PROPERTIES ${with_wheel} RESOURCE_LOCK venv)
endfunction()
add_kit(go full test fuzz)
add_kit(python ci test fuzz)
add_kit(java full test fuzz)
add_kit(rust full test fuzz)
add_kit(javascript full test)
add_kit(typescript full test)
add_kit(c full test)

add_check(portability.calls COMMAND ${here}/portability.sh calls)
foreach(part IN ITEMS macos newest release source)
  add_check(portability.${part} LABEL release COMMAND ${here}/portability.sh ${part})
endforeach()
add_check(portability.debian13 LABEL release AFTER portability.release
  COMMAND ${here}/portability.sh debian13)

add_check(report_readers LABEL full COMMAND ${venv}/python -B -m unittest discover
  --start-directory ${PROJECT_SOURCE_DIR}/conformance/tests/reports)
set_tests_properties(report_readers PROPERTIES
  ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${venv})

# The benchmarks are no part of the default build.
add_check(budgets.build LABEL ci
  COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target codec_count)
add_check(budgets LABEL ci AFTER budgets.build
  COMMAND ${PROJECT_SOURCE_DIR}/codec/bench/budgets.py $<TARGET_FILE:codec_count>)

add_check(sanitized LABEL full COMMAND ${here}/sanitized.sh)
# It fills every core, and its tests have time limits.
set_tests_properties(sanitized PROPERTIES RUN_SERIAL ON)

# The other parts of oss-fuzz-check are each one more build of the same sources.
add_check(oss_fuzz LABEL full COMMAND ${PROJECT_SOURCE_DIR}/scripts/oss-fuzz-check files coverage)
add_check(coverage LABEL full AFTER oss_fuzz COMMAND ${PROJECT_SOURCE_DIR}/scripts/coverage)

# A unity build hides a missing #include. The build type None spares the optimiser's time.
add_check(no_unity LABEL release COMMAND ${CMAKE_CTEST_COMMAND}
  --build-and-test ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/no-unity
  --build-generator ${CMAKE_GENERATOR} --build-noclean --build-target all --build-target codec_count
  --build-options -DCMAKE_UNITY_BUILD=OFF -DCMAKE_BUILD_TYPE=None
                  -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER})
