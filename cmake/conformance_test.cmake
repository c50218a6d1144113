# wirecheck_add_conformance_test(NAME name [OPTIONS option...] COMMAND adapter [argument...])
#
# Adds a test that runs `wirecheck run OPTIONS -- COMMAND` in the current source folder. The
# adapter is a program, or the name of an executable target that has been added already.
function(wirecheck_add_conformance_test)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" NAME "OPTIONS;COMMAND")
  if(NOT DEFINED arg_NAME OR NOT DEFINED arg_COMMAND OR DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR
      "Usage: wirecheck_add_conformance_test(NAME name [OPTIONS option...] COMMAND adapter...)")
  endif()
  if(NOT TARGET wirecheck::runner)
    message(FATAL_ERROR
      "wirecheck_add_conformance_test needs Wirecheck built with WIRECHECK_RUNNER=ON")
  endif()
  list(GET arg_COMMAND 0 adapter)
  if(TARGET "${adapter}")
    list(POP_FRONT arg_COMMAND)
    list(PREPEND arg_COMMAND "$<TARGET_FILE:${adapter}>")
  endif()
  add_test(NAME "${arg_NAME}"
    COMMAND wirecheck::runner run ${arg_OPTIONS} -- ${arg_COMMAND}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
endfunction()
