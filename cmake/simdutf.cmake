# Takes an installed simdutf, such as the one that scripts/setup puts in .deps, and otherwise
# downloads a pinned release.
include(FetchContent)
list(APPEND CMAKE_PREFIX_PATH ${PROJECT_SOURCE_DIR}/.deps/simdutf)
# Its own CMakeLists.txt would set the user's build type, and install into the user's prefix. So we
# name a folder that has none, and compile its one source file ourselves.
FetchContent_Declare(simdutf
  GIT_REPOSITORY https://github.com/simdutf/simdutf.git
  GIT_TAG v9.7.0
  GIT_SHALLOW ON
  SOURCE_SUBDIR include
  FIND_PACKAGE_ARGS 8.2 GLOBAL)
FetchContent_MakeAvailable(simdutf)
if(NOT TARGET simdutf::simdutf)
  add_library(simdutf STATIC ${simdutf_SOURCE_DIR}/src/simdutf.cpp)
  add_library(simdutf::simdutf ALIAS simdutf)
  target_include_directories(simdutf SYSTEM
    PUBLIC ${simdutf_SOURCE_DIR}/include PRIVATE ${simdutf_SOURCE_DIR}/src)
endif()
