# wirecheck::fuzz links only these, which are therefore built apart from those that need pugixml.
set(plain comparison.cc terminal.cc wording.cc)
wirecheck_layer(${plain} ON wirecheck_cases COLD)
set_target_properties(wirecheck_reports PROPERTIES UNITY_BUILD_MODE GROUP)
set_source_files_properties(${plain} PROPERTIES UNITY_GROUP plain)
if(NOT WIRECHECK_RUNNER)
  return()
endif()

find_package(pugixml REQUIRED)
set(files html/alignment.cc html/fields.cc html/findings.cc html/page.cc html/rules.cc
  html/widgets.cc json.cc junit.cc markdown.cc markup.cc)
target_sources(wirecheck_reports PRIVATE ${files})
set_source_files_properties(${files} PROPERTIES UNITY_GROUP files)
target_link_libraries(wirecheck_reports PRIVATE $<BUILD_INTERFACE:pugixml::pugixml>)

# The page's Content-Security-Policy admits its style and its script by their hashes.
wirecheck_embed(wirecheck_reports page_files conformance/reports/html/report.*)
foreach(type IN ITEMS CSS JS)
  string(TOLOWER html/report.${type} file)
  file(SHA256 ${CMAKE_CURRENT_SOURCE_DIR}/${file} hash)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  target_compile_definitions(wirecheck_reports PRIVATE WIRECHECK_${type}_SHA256="${hash}")
endforeach()
