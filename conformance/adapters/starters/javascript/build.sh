#!/bin/bash
# @LICENSE_HEADER@

set -eu
# Only $OUT reaches the machines that fuzz, and the target starts `wirecheck oracle`.
mkdir -p "$OUT/wirecheck"
cp -r "$SRC/wirecheck/bin" "$SRC/wirecheck/libexec" "$OUT/wirecheck"

npm install --save-dev @jazzer.js/core esbuild
# One plain script, whether the port is in JavaScript or TypeScript.
npx esbuild @FOLDER@/conformance_fuzzer.mjs --bundle --platform=node --format=esm \
  --outfile=bundle/conformance_fuzzer.js
echo '{"type": "module"}' >bundle/package.json
compile_javascript_fuzzer project bundle/conformance_fuzzer.js
# shellcheck disable=SC2016 # For the script that starts the target.
sed -i '1a export PATH="$(realpath "$(dirname "$0")")/wirecheck/bin:$PATH"' "$OUT/conformance_fuzzer"
