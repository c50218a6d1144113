#!/bin/bash
# @LICENSE_HEADER@

set -eu
# Only $OUT reaches the machines that fuzz, and the target starts `wirecheck oracle`.
mkdir -p "$OUT/wirecheck"
cp -r "$SRC/wirecheck/bin" "$SRC/wirecheck/libexec" "$OUT/wirecheck"

cd @FOLDER@
sed -i 's/^package main$/package adapter/' ./*.go # A main package cannot be fuzzed here.
compile_native_go_fuzzer_v2 "$(go list)" FuzzConformance conformance_fuzzer
