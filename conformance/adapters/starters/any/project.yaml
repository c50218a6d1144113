@CONTACT_FIELDS@language: @LANGUAGE@
base_os_version: ubuntu-24-04
fuzzing_engines: [libfuzzer]
sanitizers: [@SANITIZER@]
