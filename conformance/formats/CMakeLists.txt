file(GLOB sources CONFIGURE_DEPENDS */*.cc)
wirecheck_layer(registry.cc ${sources} ON wirecheck_core wirecheck_generator wirecheck::carriers
  FUZZED)
target_link_libraries(wirecheck_formats PRIVATE $<BUILD_INTERFACE:simdutf::simdutf>)
