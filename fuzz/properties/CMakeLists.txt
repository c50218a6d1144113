find_package(rapidcheck REQUIRED)
wirecheck_test(properties_test properties_test.cc)
target_link_libraries(properties_test PRIVATE fuzz_harness rapidcheck)
# RapidCheck uses std::aligned_storage, which C++23 deprecates.
target_compile_options(properties_test PRIVATE -Wno-deprecated-declarations)
