#!/bin/bash
# @LICENSE_HEADER@

set -eu
# Only $OUT reaches the machines that fuzz, and the target starts `wirecheck oracle`.
mkdir -p "$OUT/wirecheck"
cp -r "$SRC/wirecheck/bin" "$SRC/wirecheck/libexec" "$OUT/wirecheck"

cd @FOLDER@
cargo fuzz build -O
cp fuzz/target/x86_64-unknown-linux-gnu/release/conformance_fuzzer "$OUT"
