#!/bin/bash
# @LICENSE_HEADER@

set -eu
# Only $OUT reaches the machines that fuzz, and the target starts `wirecheck oracle`.
mkdir -p "$OUT/wirecheck"
cp -r "$SRC/wirecheck/bin" "$SRC/wirecheck/libexec" "$OUT/wirecheck"

pip3 install . # Your port.
cd @FOLDER@
compile_python_fuzzer conformance_fuzzer.py
# shellcheck disable=SC2016 # For the script that starts the target.
sed -i '1a export PATH="$(realpath "$(dirname "$0")")/wirecheck/bin:$PATH"' "$OUT/conformance_fuzzer"
