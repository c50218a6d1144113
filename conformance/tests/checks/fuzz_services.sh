#!/usr/bin/env bash
# Checks what `init --fuzz` writes for OSS-Fuzz and ClusterFuzzLite against those services' rules.
# Each build.sh runs with the real archive, and with fakes for the image's compilers.
# Usage: fuzz_services.sh ARCHIVE
archive=$(realpath -e "$1")
# shellcheck source=conformance/tests/checks/common.sh
source "$(dirname "$0")/common.sh"

export SRC=$scratch/src JVM_LD_LIBRARY_PATH=/jvm
mkdir -p "$SRC/wirecheck"
tar -xf "$archive" -C "$SRC/wirecheck" --strip-components 1

write_fake_target() {
  mkdir -p "$(dirname "$1")"
  printf '#!/bin/sh\n# LLVMFuzzerTestOneInput\n' >"$1"
  chmod +x "$1"
}
compile_python_fuzzer() { write_fake_target "$OUT/$(basename "$1" .py)"; }
compile_javascript_fuzzer() { write_fake_target "$OUT/$(basename "$2" .js)"; }
compile_native_go_fuzzer_v2() { write_fake_target "$OUT/$3"; }
cargo() { write_fake_target fuzz/target/x86_64-unknown-linux-gnu/release/conformance_fuzzer; }
npx() { mkdir bundle; }
export -f write_fake_target compile_{python,javascript}_fuzzer compile_native_go_fuzzer_v2 cargo npx
mkdir fakes
for tool in go jar mvn npm pip3; do ln -s /bin/true "fakes/$tool"; done
PATH=$scratch/fakes:$PATH

# Prints the files that the services run as fuzz targets: executables, at any depth, that have no
# extension, and that either have the entry point's name in them or are named *_fuzzer.
list_fuzz_targets() {
  find "$OUT" -type f -executable ! -name '*.*' \
    \( -name '*_fuzzer' -o -exec grep -aq LLVMFuzzerTestOneInput {} \; \) -printf '%P\n'
}

for language in python javascript typescript go rust java; do
  mkdir "$scratch/$language"
  cd "$scratch/$language"
  exits 0 "$SRC/wirecheck/bin/wirecheck" init "$language" check --fuzz
  if grep -r '@[A-Z_]*@' .; then fail "$language: a placeholder was not replaced"; fi

  for file in oss-fuzz/{Dockerfile,build.sh}; do
    says http://www.apache.org/licenses/LICENSE-2.0 "$file"
  done
  says '^main_repo: ' oss-fuzz/project.yaml
  says '^fuzzing_engines: .libfuzzer.$' oss-fuzz/project.yaml
  says '^RUN git clone' oss-fuzz/Dockerfile
  if [[ $language == *script ]]; then
    says '^sanitizers: .none.$' oss-fuzz/project.yaml
    [[ ! -e .clusterfuzzlite ]] || fail "ClusterFuzzLite cannot fuzz $language"
  else
    says '^COPY \. ' .clusterfuzzlite/Dockerfile
    exits 0 cmp {oss-fuzz,.clusterfuzzlite}/build.sh
  fi

  exits 0 shellcheck --severity warning oss-fuzz/build.sh
  export OUT=$PWD/out
  exits 0 bash -eux oss-fuzz/build.sh
  targets=$(list_fuzz_targets)
  [[ $targets == conformance_fuzzer ]] || fail "$language: the fuzz targets are: $targets"
  says LLVMFuzzerTestOneInput "$OUT/conformance_fuzzer"
done
