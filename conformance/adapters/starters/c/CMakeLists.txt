# Builds on its own, or by add_subdirectory after enable_testing().
cmake_minimum_required(VERSION 4.4)
project(adapter LANGUAGES C)
enable_testing()

add_executable(adapter adapter.c)
target_compile_features(adapter PRIVATE c_std_23)
# target_link_libraries(adapter PRIVATE my_port)

find_program(WIRECHECK wirecheck)
add_test(NAME conformance COMMAND "${WIRECHECK}" run
  --known-failures "${PROJECT_SOURCE_DIR}/known-failures.txt" -- $<TARGET_FILE:adapter>)
