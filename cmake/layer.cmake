# wirecheck_layer(SOURCE... [ON target...] [FUZZED] [COLD]) makes the current directory, NAME, the
# library wirecheck_NAME. It can include its own headers and those of the layers that it stands on,
# as "NAME/file.h", and no others: each layer's include path holds only a link to its own directory.
# FUZZED says that our own fuzz targets reach it. COLD says that no loop over all cases runs in it.
function(wirecheck_layer)
  cmake_parse_arguments(PARSE_ARGV 0 layer "FUZZED;COLD" "" ON)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  set(include ${CMAKE_CURRENT_BINARY_DIR}/include)
  file(MAKE_DIRECTORY ${include})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${include}/${name} SYMBOLIC)
  add_library(wirecheck_${name} STATIC ${layer_UNPARSED_ARGUMENTS})
  target_include_directories(wirecheck_${name} PUBLIC $<BUILD_INTERFACE:${include}>)
  target_link_libraries(wirecheck_${name} PUBLIC ${layer_ON})
  # A higher level takes longer to compile, and gains little in most layers.
  target_compile_options(wirecheck_${name} PRIVATE
    $<$<CONFIG:Release>:-O$<IF:$<BOOL:${layer_COLD}>,1,2>>)
  if(layer_FUZZED)
    target_compile_options(wirecheck_${name} PRIVATE ${WIRECHECK_FUZZ_FLAGS})
  endif()
  wirecheck_keep_out_of_users_coverage(wirecheck_${name})
endfunction()

# In a user's instrumented build, our branches and comparisons would drown out those of their code.
function(wirecheck_keep_out_of_users_coverage target)
  if(NOT PROJECT_IS_TOP_LEVEL)
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=fuzzer-no-link>)
  endif()
endfunction()
