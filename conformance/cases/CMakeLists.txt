wirecheck_layer(
  fields.cc fixed.cc fixed_content.cc fixed_corruption.cc fixed_sizes.cc known_failures.cc pins.cc
  plan.cc recipe.cc twins.cc vector_load.cc vector_parse.cc vector_write.cc
  ON wirecheck_formats $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> FUZZED)
wirecheck_embed(wirecheck_cases golden_files vectors/*.json)
if(WIRECHECK_FUZZ_FLAGS)
  # libFuzzer goes over every linked edge after each input, and the JSON library has most of them.
  # So only the target that reads vectors links the reader, and the writer is not instrumented.
  set_property(SOURCE vector_load.cc vector_parse.cc PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
  set_property(SOURCE vector_write.cc PROPERTY COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)
endif()
