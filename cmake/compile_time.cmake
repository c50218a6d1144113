# Settings that shorten the build. Precompiled headers are not among them: they save about a second
# for each unity file, and cost as much to build once for each optimisation level.

# Most of the time goes into library templates, so each target is built as one file. For quicker
# rebuilds while editing, configure with -DCMAKE_UNITY_BUILD=OFF.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

if(PROJECT_IS_TOP_LEVEL AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  find_program(WIRECHECK_CCACHE ccache)
  if(WIRECHECK_CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${WIRECHECK_CCACHE})
  endif()
endif()
