cmake_minimum_required(VERSION 4.4)
project(wirecheck VERSION 0.3.0 LANGUAGES CXX
  DESCRIPTION "Fuzzing and conformance suite for the rs and msg envelopes")

# A project that pulls this one in gets the codec alone, and so needs nothing but simdutf.
option(WIRECHECK_CARRIERS "Build the stream file and pipe line library" ${PROJECT_IS_TOP_LEVEL})
option(WIRECHECK_FUZZ_LIBRARY "Build wirecheck::fuzz" ${PROJECT_IS_TOP_LEVEL})
option(WIRECHECK_RUNNER "Build the wirecheck command" ${PROJECT_IS_TOP_LEVEL})
option(WIRECHECK_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(WIRECHECK_FUZZERS "Build the fuzz targets, which need the carriers" ${WIRECHECK_TESTS})
option(WIRECHECK_PORTABLE "Make the installed command need no C++ runtime of the system" OFF)
set(WIRECHECK_LICENCES "" CACHE PATH "A folder of the libraries' licences, for a package to carry")
set(WIRECHECK_FUZZ_ENGINE "" CACHE STRING
  "What links a fuzzing engine, such as -fsanitize=fuzzer. Without one the targets only replay")
set(WIRECHECK_FUZZ_FLAGS "" CACHE STRING
  "What instruments the fuzzed code for that engine, unless CMAKE_CXX_FLAGS already does")

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Wirecheck needs GCC 16, and ${CMAKE_CXX_COMPILER} is "
    "${CMAKE_CXX_COMPILER_VERSION}. Name another in CXX, or take a release: docs/use/install.md")
endif()
# Extensions stay on: without them, macOS's <math.h> lacks INFINITY once <cfloat> is included.
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
  endif()
endif()

include(cmake/conformance_test.cmake)
include(cmake/embed.cmake)
include(cmake/layer.cmake)
include(cmake/simdutf.cmake)
# After simdutf, whose warnings are not ours.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
# Most of the time goes into library headers, so each target is built as one file. For quicker
# rebuilds while editing, configure with -DCMAKE_UNITY_BUILD=OFF.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
if(WIRECHECK_TESTS)
  enable_testing()
  include(cmake/testing.cmake)
endif()

add_subdirectory(codec)
if(WIRECHECK_RUNNER OR WIRECHECK_FUZZERS OR WIRECHECK_FUZZ_LIBRARY)
  add_subdirectory(conformance)
endif()
if(WIRECHECK_FUZZERS)
  add_subdirectory(fuzz)
endif()
if(WIRECHECK_FUZZ_LIBRARY)
  add_subdirectory(fuzz/library)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()
if(WIRECHECK_TESTS AND WIRECHECK_RUNNER)
  add_subdirectory(conformance/tests/checks)
endif()
