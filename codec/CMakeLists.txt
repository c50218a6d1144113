if(WIRECHECK_FUZZ_FLAGS)
  set(fuzz_flags ${WIRECHECK_FUZZ_FLAGS} -O2)
endif()

add_library(wirecheck_codec STATIC
  src/base64.cc
  src/headers.cc
  src/msg.cc
  src/msg_validate.cc
  src/relay.cc
  src/result.cc
  src/rs_open.cc
  src/rs_seal.cc
  src/text.cc)
add_library(wirecheck::codec ALIAS wirecheck_codec)
set_target_properties(wirecheck_codec PROPERTIES EXPORT_NAME codec)
# The headers ask no more than this of a user's program.
target_compile_features(wirecheck_codec PUBLIC cxx_std_20)
target_include_directories(wirecheck_codec PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(wirecheck_codec PRIVATE
  $<BUILD_INTERFACE:simdutf::simdutf> $<INSTALL_INTERFACE:wirecheck::simdutf>)
# In position-independent code g++ would inline no public function, and reach memcpy through a stub.
target_compile_options(wirecheck_codec PRIVATE ${fuzz_flags}
  $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition -fno-plt>)

# Apart from the codec, so that a project which wants only that needs no Boost.
if(WIRECHECK_CARRIERS OR WIRECHECK_RUNNER OR WIRECHECK_FUZZ_LIBRARY)
  find_package(Boost 1.74 CONFIG REQUIRED)
  add_library(wirecheck_carriers STATIC
    src/checksum.cc
    src/pipe_line.cc
    src/range_checksum.cc
    src/stream_file.cc
    src/stream_file_beacon_repair.cc
    src/stream_file_index.cc
    src/stream_file_recovery.cc
    src/stream_file_scanner.cc
    src/stream_file_writer.cc
    src/timestamp.cc)
  add_library(wirecheck::carriers ALIAS wirecheck_carriers)
  set_target_properties(wirecheck_carriers PROPERTIES EXPORT_NAME carriers)
  target_link_libraries(wirecheck_carriers
    PUBLIC wirecheck::codec
    PRIVATE $<BUILD_INTERFACE:Boost::headers>)
  target_compile_options(wirecheck_carriers PRIVATE ${fuzz_flags})
endif()

if(WIRECHECK_TESTS)
  add_subdirectory(tests)
  add_subdirectory(bench EXCLUDE_FROM_ALL)
endif()
