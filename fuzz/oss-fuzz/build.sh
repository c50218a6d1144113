#!/bin/bash
# Copyright 2027 The Wirecheck Authors
#
# Licensed under the Apache License, Version 2.0 (the "License");
# you may not use this file except in compliance with the License.
# You may obtain a copy of the License at
#
#      http://www.apache.org/licenses/LICENSE-2.0
#
# Unless required by applicable law or agreed to in writing, software
# distributed under the License is distributed on an "AS IS" BASIS,
# WITHOUT WARRANTIES OR CONDITIONS OF ANY KIND, either express or implied.
# See the License for the specific language governing permissions and
# limitations under the License.

# Builds the fuzz targets for OSS-Fuzz and ClusterFuzzLite. scripts/oss-fuzz-check rehearses it.
set -eu
cd "$SRC/wirecheck"

# CMake fetches simdutf and builds it with these flags. The other libraries are headers only.
cmake -S "$PWD" -B "$WORK/build" -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS="$CXXFLAGS" \
  -DWIRECHECK_FUZZ_LIBRARY=OFF -DWIRECHECK_RUNNER=OFF -DWIRECHECK_TESTS=OFF \
  -DWIRECHECK_FUZZERS=ON -DWIRECHECK_FUZZ_ENGINE="$LIB_FUZZING_ENGINE" \
  -DCMAKE_BUILD_WITH_INSTALL_RPATH=ON -DCMAKE_INSTALL_RPATH="\$ORIGIN/lib"
cmake --build "$WORK/build" --target fuzzers --parallel "$(nproc)"

# A checkout where scripts/setup has put a prebuilt simdutf links that one, so it has to ship too.
if [[ -d .deps/simdutf ]]; then
  install -D -t "$OUT/lib" .deps/simdutf/lib/libsimdutf.so.*
fi

for options in fuzz/targets/*.options; do
  target=$(basename "$options" .options)
  name=${target}_fuzzer
  cp "$WORK/build/bin/$name" "$OUT"
  # Some engines find a dictionary only under the name of the target.
  cp "fuzz/dictionaries/$(sed -n 's/^dict = //p' "$options")" "$OUT/$name.dict"
  sed "s/^dict = .*/dict = $name.dict/" "$options" >"$OUT/$name.options"
  zip --quiet --junk-paths --filesync "$OUT/${name}_seed_corpus.zip" "corpus/$target"/*
done
