wirecheck_layer(
  as_json.cc as_text.cc input.cc inspect.cc json_object.cc misplaced.cc msg_readers.cc repair.cc
  report.cc rs_opener.cc rs_readers.cc stream_reader.cc
  ON wirecheck_formats nlohmann_json::nlohmann_json)
# It writes its output in small pieces, which gain from inlining.
target_compile_options(wirecheck_inspect PRIVATE $<$<CONFIG:Release>:-O3>)
