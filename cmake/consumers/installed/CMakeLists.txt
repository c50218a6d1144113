# A user's project that takes the installed package. The package test builds a copy, after
# adding example.cc from docs/use/library.md, validate.c from docs/use/examples and the C starter.
cmake_minimum_required(VERSION 4.4)
project(installed LANGUAGES C CXX)
set(CMAKE_C_STANDARD 23)
find_package(wirecheck 0.1 REQUIRED)
enable_testing()

add_executable(example example.cc)
target_link_libraries(example PRIVATE wirecheck::codec)

add_executable(carriers carriers.cc)
target_link_libraries(carriers PRIVATE wirecheck::carriers)
add_test(NAME carriers COMMAND carriers)

add_executable(adapter adapter.c)
wirecheck_add_conformance_test(NAME conforms OPTIONS --strict COMMAND adapter)
wirecheck_add_conformance_test(NAME lacks_operation OPTIONS --operations rs.open COMMAND adapter)

foreach(fuzzer fixed planted)
  add_executable(${fuzzer} validate.c)
  target_compile_options(${fuzzer} PRIVATE -O1 -fsanitize=fuzzer,address)
  target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer,address)
  target_link_libraries(${fuzzer} PRIVATE wirecheck::fuzz)
endforeach()
target_compile_definitions(planted PRIVATE PLANT_BUG)
