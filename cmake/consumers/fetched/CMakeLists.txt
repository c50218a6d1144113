# A user's project that builds Wirecheck from a git URL. The package test builds a copy, after
# adding example.cc from docs/use/library.md and validate.c from docs/use/examples.
cmake_minimum_required(VERSION 4.4)
project(fetched LANGUAGES C CXX)
set(CMAKE_C_STANDARD 23)
include(FetchContent)
FetchContent_Declare(wirecheck GIT_REPOSITORY ${URL} GIT_TAG ${TAG})
FetchContent_MakeAvailable(wirecheck)

add_executable(example example.cc)
target_link_libraries(example PRIVATE wirecheck::codec)

# As in an OSS-Fuzz build, where the compiler flags bring the instrumentation.
if(WIRECHECK_FUZZ_LIBRARY)
  add_executable(planted validate.c)
  target_compile_definitions(planted PRIVATE PLANT_BUG)
  target_link_libraries(planted PRIVATE wirecheck::fuzz $ENV{LIB_FUZZING_ENGINE})
endif()
