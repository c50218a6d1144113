# What `cmake --install`, CPack and the wheel put in place. Every path in the result is relative, so
# it can be moved. The component `runner` is the command alone, with the libraries that it needs.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(private_libdir ${CMAKE_INSTALL_LIBDIR}/wirecheck)
set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/wirecheck)
set(data_dir ${CMAKE_INSTALL_DATADIR}/wirecheck)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME wirecheck)

# Configures cmake/NAME.in, generator expressions included, and installs it as NAME.
function(install_template name destination)
  file(READ ${PROJECT_SOURCE_DIR}/cmake/${name}.in template)
  string(CONFIGURE "${template}" content @ONLY)
  file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/package/${name} CONTENT "${content}")
  install(FILES ${PROJECT_BINARY_DIR}/package/${name} DESTINATION ${destination})
endfunction()

# The libraries. simdutf is shared or static as it was found, and no header of ours includes it.
get_target_property(simdutf_type simdutf::simdutf TYPE)
if(simdutf_type STREQUAL SHARED_LIBRARY)
  set(simdutf_file $<TARGET_SONAME_FILE_NAME:simdutf::simdutf>)
else()
  set(simdutf_file $<TARGET_FILE_NAME:simdutf::simdutf>)
endif()
install(FILES $<TARGET_FILE:simdutf::simdutf> DESTINATION ${private_libdir} RENAME ${simdutf_file})
# What wirecheck::fuzz stands on, in the order for a linker.
set(layers guided diagnosis reports cases formats core generator support)
foreach(library codec carriers fuzz ${layers})
  if(TARGET wirecheck_${library})
    install(TARGETS wirecheck_${library} EXPORT wirecheck
      INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  endif()
endforeach()
install(DIRECTORY codec/include/ TYPE INCLUDE)

if(WIRECHECK_RUNNER)
  # Not beside simdutf, where users' programs would pick them up.
  set(runner_libdir ${CMAKE_INSTALL_LIBEXECDIR}/wirecheck)
  file(RELATIVE_PATH bin_to_libs ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR})
  set(system_libraries ^ld- [[^lib(c|m|dl|rt|pthread|util)\.so]] ^/usr/lib/ ^/System/)
  if(APPLE)
    set(own_folder @loader_path)
  else()
    set(own_folder $ORIGIN)
    # The older kind of search path holds for what those libraries load, too.
    target_link_options(wirecheck PRIVATE LINKER:--disable-new-dtags)
  endif()
  if(WIRECHECK_PORTABLE AND NOT APPLE)
    target_link_options(wirecheck PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL)
  else()
    list(APPEND system_libraries [[^lib(gcc_s|stdc\+\+)\.so]])
  endif()
  set_target_properties(wirecheck PROPERTIES
    EXPORT_NAME runner INSTALL_RPATH ${own_folder}/${bin_to_libs}/wirecheck)
  install(TARGETS wirecheck EXPORT wirecheck RUNTIME_DEPENDENCY_SET runner_libraries
    COMPONENT runner)
  install(RUNTIME_DEPENDENCY_SET runner_libraries DESTINATION ${runner_libdir} COMPONENT runner
    PRE_EXCLUDE_REGEXES ${system_libraries})
endif()

# How other builds find them.
file(RELATIVE_PATH lib_to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
install(EXPORT wirecheck NAMESPACE wirecheck:: DESTINATION ${config_dir} FILE targets.cmake)
install_template(wirecheck-config.cmake ${config_dir})
write_basic_package_version_file(package/wirecheck-config-version.cmake
  COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/wirecheck-config-version.cmake
  cmake/conformance_test.cmake DESTINATION ${config_dir})
install_template(wirecheck-codec.pc ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
if(WIRECHECK_FUZZ_LIBRARY)
  install(DIRECTORY fuzz/library/include/ TYPE INCLUDE)
  list(JOIN layers " -lwirecheck_" layer_flags)
  install_template(wirecheck-fuzz.pc ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()

# Data and documents.
install(DIRECTORY vectors DESTINATION ${data_dir})
install(DIRECTORY conformance/adapters/python/ DESTINATION ${data_dir}/example-port
  FILES_MATCHING PATTERN *.py PATTERN __pycache__ EXCLUDE PATTERN .* EXCLUDE)
install(DIRECTORY docs TYPE DOC)
install(FILES README.md CHANGELOG.md TYPE DOC OPTIONAL)
install(FILES LICENSE TYPE DOC COMPONENT runner)
install(FILES cmake/licences.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME README.md
  COMPONENT runner)
if(WIRECHECK_LICENCES)
  install(DIRECTORY ${WIRECHECK_LICENCES}/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences
    COMPONENT runner)
endif()

set(CPACK_GENERATOR TGZ)
string(TOLOWER wirecheck-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}
  CPACK_PACKAGE_FILE_NAME)
set(archive_name ${CPACK_PACKAGE_FILE_NAME}.tar.gz)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
