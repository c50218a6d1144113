#!/usr/bin/env bash
# Unpacks an archive outside the checkout, and uses it there.
#
#   package.sh ARCHIVE [PART...]    (default: all but the last two)
#
#   runner   the command, from `init` to known failures and reports
#   cmake    find_package, and the CTest function
#   fuzz     wirecheck::fuzz on the C example, linked by pkg-config
#   fetch    FetchContent of the last commit
#   simdutf  what building simdutf from source does to a user's project: nothing
#   setup    scripts/setup on systems that are too old
#   ci       the GitHub Action and the GitLab job
#   crate    wirecheck::fuzz on the real crate, instrumented
#   libcxx   wirecheck::fuzz by FetchContent with libc++, as OSS-Fuzz builds it
#
# Needs `scripts/setup package`, and Cargo for the part `crate`.
archive=$(realpath -e "$1")
shift
# shellcheck source=conformance/tests/checks/common.sh
source "$(dirname "$0")/common.sh"
prefix=$scratch/package
docs=$prefix/share/doc/wirecheck/docs
PATH=$prefix/bin:$PATH
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig CMAKE_GENERATOR=Ninja

# manual_block LANGUAGE [PAGE]: the fenced blocks in that language.
manual_block() {
  sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$docs/use/${2:-library.md}"
}

# build_consumer NAME CMAKE_ARGUMENT...: from cmake/consumers/NAME, and runs the manual's example.
build_consumer() {
  cp "$root/cmake/consumers/$1"/* "$docs/use/examples/validate.c" .
  manual_block cpp >example.cc
  exits 0 cmake -S . -B build "${@:2}"
  exits 0 cmake --build build
  exits 0 build/example
  diff -u <(manual_block text) output
}

build_fetching_consumer() {
  build_consumer fetched -DURL="file://$root" -DTAG="$(git -C "$root" rev-parse HEAD)" \
    -DCMAKE_PREFIX_PATH="$root/.deps/simdutf" "$@"
}

# finds_planted_bug FUZZER. Any seed will do: twenty took from 30,000 to 350,000 runs.
finds_planted_bug() {
  exits 77 "$1" -seed=7 -runs=5000000
  says 'at its smallest, the case breaks msg.validate.body'
  says 'topic="relay\." kind="heartbeat"'
}

# A port that is wrong for values of ten bytes or more.
write_faulty_port() {
  exits 0 wirecheck init javascript wirecheck
  sed -i 's/{value.length}:/{value.length % 10}:/' wirecheck/adapter.mjs
}

unpack() {
  mkdir "$prefix"
  tar -xf "$archive" -C "$prefix" --strip-components 1

  exits 0 ldd "$prefix/bin/wirecheck"
  if grep -vE "=> $prefix/|linux-vdso|/ld-linux|\slib(c|m|dl|rt|pthread|gcc_s|stdc\+\+)\.so" output
  then
    fail "the runner needs a library from outside the package"
  fi
  if grep -rIlF "$root" "$prefix"; then fail "the package names the checkout"; fi
  diff -r "$root/vectors" "$prefix/share/wirecheck/vectors"
}

check_runner() {
  exits 0 wirecheck run --strict --shard 1/20 -- python3 "$prefix/share/wirecheck/example-port/adapter.py"
  exits 0 wirecheck fuzz --seed 1 --cases 20000 -- wirecheck adapter

  write_faulty_port
  local gate=(wirecheck run --known-failures known.txt) adapter=(node wirecheck/adapter.mjs)
  exits 1 wirecheck run --junit r.xml --json r.json --markdown r.md --html r.html -- "${adapter[@]}"
  for report in r.xml r.json r.md r.html; do says 'my-javascript-port' "$report"; done
  exits 0 python3 -c 'import xml.etree.ElementTree as x; x.parse("r.xml").find(".//failure").tag'
  exits 0 "$root/.deps/venv/bin/check-jsonschema" \
    --schemafile "$(find "$prefix" -name report.schema.json)" r.json
  exits 0 "${gate[@]}" --update-known-failures -- "${adapter[@]}"
  exits 0 "${gate[@]}" -- "${adapter[@]}"
  sed -i 's/ % 10}:/}:/' wirecheck/adapter.mjs
  exits 1 "${gate[@]}" -- "${adapter[@]}"
  says stale
  exits 0 "${gate[@]}" --update-known-failures -- "${adapter[@]}"
  exits 0 "${gate[@]}" -- "${adapter[@]}"
}

check_cmake() {
  exits 0 wirecheck init c
  CC=clang-22 CXX=clang++-22 build_consumer installed -DCMAKE_PREFIX_PATH="$prefix"
  exits 0 ctest --test-dir build --no-tests=error -E lacks_operation
  says '100% tests passed out of 2'
  exits 8 ctest --test-dir build --output-on-failure -R lacks_operation
  says protocol.operations
  exits 0 build/fixed -seed=7 -runs=100000
  finds_planted_bug build/planted

  # The manual's own lines, up to those that fetch it instead.
  mkdir manual && cp adapter.c example.cc known-failures.txt manual
  printf 'cmake_minimum_required(VERSION 4.4)\nproject(p C CXX)\n%s\n%s\n' \
    'add_executable(my_program example.cc)' \
    "$(manual_block cmake install.md | sed '/FetchContent/,$d')" >manual/CMakeLists.txt
  exits 0 ctest --build-and-test manual manual/build --build-generator Ninja \
    --build-options -DCMAKE_PREFIX_PATH="$prefix" --test-command ctest --no-tests=error
}

check_fuzz() {
  local flags
  read -ra flags < <(pkg-config --cflags --libs wirecheck-fuzz)
  exits 0 clang-22 -std=c23 -O1 -fsanitize=fuzzer -DPLANT_BUG -o guided \
    "$docs/use/examples/validate.c" "${flags[@]}"
  finds_planted_bug ./guided
  sed -n '/^{$/,/^}$/p' output >printed.json
  WIRECHECK_SAVE=saved.json exits 77 ./guided crash-*
  cmp printed.json saved.json

  # As an adapter, the same code passes every vector and a blind search, but not the new vector.
  cat >loop.c <<'END'
#include <stdio.h>
#include <string.h>
#include <wirecheck/fuzz.h>
int main(void) {
  char* line = NULL;
  for (size_t size = 0; getline(&line, &size, stdin) > 0; fflush(stdout)) {
    puts(wirecheck_answer(strtok(line, "\n")));
  }
}
END
  exits 0 cc -O2 -DPLANT_BUG -I"$prefix/include" -o adapter loop.c "$docs/use/examples/validate.c"
  exits 0 wirecheck run -- ./adapter
  exits 0 wirecheck fuzz --seed 7 --cases 500000 --max-size 5000 -- ./adapter
  exits 1 wirecheck run --vectors saved.json -- ./adapter
  says heartbeat

  # Targets that answer hello with one text, and every other request with another.
  cat >rude.c <<'END'
#include <stdlib.h>
const char* wirecheck_answer(const char* request) {
  if (*request != '0' && getenv("CRASH")) abort();
  return getenv(*request == '0' ? "HELLO" : "REPLY");
}
END
  exits 0 clang-22 -fsanitize=fuzzer -o rude rude.c "${flags[@]}"
  exits 2 env ./rude -runs=9
  says 'must answer hello'
  exits 2 env HELLO='0 ok rude msg.fame' ./rude -runs=9
  says 'unknown operation'
  local hello='HELLO=0 ok rude msg.frame'
  exits 77 env "$hello" ./rude -runs=9
  says 'breaks protocol.reply'
  exits 77 env "$hello" REPLY=$'1 error \e[2J' ./rude -runs=9
  says 'error.*\\x1b\[2J'
  exits 77 env "$hello" CRASH=1 WIRECHECK_SAVE=crash.json ./rude -runs=9
  exits 0 wirecheck run --vectors crash.json --only '*/found-*' -- wirecheck adapter
}

check_fetch() {
  build_fetching_consumer \
    -DCMAKE_DISABLE_FIND_PACKAGE_{benchmark,Boost,CLI11,fmt,GTest,nlohmann_json,PkgConfig}=ON
}

# simdutf's source is not to be had offline, so this one is a stand-in with the same layout.
check_simdutf() {
  mkdir -p simdutf/src
  cp -r "$root/.deps/simdutf/include" simdutf
  echo '#include "simdutf.h"' >simdutf/src/simdutf.cpp
  echo 'message(FATAL_ERROR "Its own CMakeLists.txt was read")' >simdutf/CMakeLists.txt
  cp "$root/cmake/consumers/fetched"/* .
  touch example.cc
  exits 0 cmake -S . -B build -DURL=unused -DTAG=unused -DFETCHCONTENT_SOURCE_DIR_WIRECHECK="$root" \
    -DFETCHCONTENT_SOURCE_DIR_SIMDUTF="$PWD/simdutf"
  exits 0 cmake --build build --target simdutf
  says '^CMAKE_BUILD_TYPE:STRING=$' build/CMakeCache.txt
  exits 0 cmake --install build --prefix installed
  [[ ! -e installed ]] || fail "the user's project installs $(find installed -type f)"
}

check_setup() {
  local system
  for system in ubuntu:22.04 ubuntu:20.04 debian:11; do
    printf 'ID=%s\nVERSION_ID="%s"\nPRETTY_NAME=Old\n' "${system%:*}" "${system#*:}" >os-release
    OS_RELEASE=$PWD/os-release exits 2 "$root/scripts/setup"
    says 'this is Old'
  done
}

# yaml FILE EXPRESSION: prints a Python expression of the document `y`.
yaml() {
  "$root/.deps/venv/bin/python" -c \
    "import ruamel.yaml, sys; y = ruamel.yaml.YAML().load(sys.stdin); print($2)" <"$1"
}

# action_step STATUS ID: runs a step of the action as GitHub would.
action_step() {
  exits "$1" bash -eo pipefail -c \
    "$(yaml "$root/action.yml" "next(s['run'] for s in y['runs']['steps'] if s.get('id') == '$2')")"
}

check_ci() {
  local schema=("$root/.deps/venv/bin/check-jsonschema" --builtin-schema)
  exits 0 "${schema[@]}" vendor.github-actions "$root/action.yml"
  exits 0 "${schema[@]}" vendor.gitlab-ci "$docs/use/examples/gitlab-ci.yml"
  # actionlint checks the inputs and outputs only of an action in the same repository.
  git init -q .
  mkdir -p .github/workflows
  cp "$root/action.yml" .
  sed 's|OWNER/wirecheck@[^ ]*|./|' "$docs/use/examples/github-workflow.yml" >.github/workflows/ci.yml
  exits 0 "$root/.deps/actionlint/bin/actionlint"
  yaml action.yml "*(s.get('run', '') for s in y['runs']['steps']), sep='\n'" >steps.sh
  if grep '[$]{{' steps.sh; then fail "action.yml puts an expression into shell text"; fi
  exits 0 shellcheck --shell bash --exclude SC2164 steps.sh # GitHub runs them with -e.

  write_faulty_port
  export GITHUB_ACTION_PATH=$root RUNNER_TEMP=$PWD RUNNER_ARCH=X64 GITHUB_OUTPUT=$PWD/outputs \
    GITHUB_SERVER_URL=file://$PWD ACTION_REPOSITORY=owner/wirecheck ACTION_REF=v9 \
    GITHUB_PATH=$PWD/path GITHUB_STEP_SUMMARY=$PWD/summary INPUT_MODE=run INPUT_OPTIONS='' \
    INPUT_KNOWN_FAILURES='' INPUT_COMMAND="node 'wirecheck/adapter.mjs' \$(touch expanded)"
  action_step 0 locate
  says '^key=wirecheck-X64-[0-9a-f]{64}$' outputs
  local release=owner/wirecheck/releases/download/v9
  mkdir -p "$release"
  cp "$archive" "$release"
  env -C "$release" sha256sum "${archive##*/}" >sums
  tr 0-9 1-90 <sums | cut -c -66 | sed "s/$/${archive##*/}/" >"$release/SHA256SUMS"
  action_step 2 locate
  says checksum
  mv sums "$release/SHA256SUMS"
  rm outputs
  action_step 0 locate
  [[ ! -e outputs ]] || fail "the action would build although there is a release"
  exits 0 "$(tail -n 1 path)/wirecheck" --version

  action_step 1 check
  says 'my-javascript-port' summary
  says '<failure' "$(sed -n 's/^reports=//p' outputs)/junit.xml"
  [[ ! -e expanded ]] || fail "the action expanded an input"
  INPUT_BASELINE=$INPUT_COMMAND action_step 0 check
  [[ ! -e expanded ]] || fail "the action expanded the input baseline"
  INPUT_OPTIONS='--only "msg.*' action_step 2 check
  export INPUT_KNOWN_FAILURES=wirecheck/known-failures.txt
  INPUT_OPTIONS=$'--timeout 20\r\n--update-known-failures' action_step 0 check
  action_step 0 check

  mv "$release" "${release%9}0.3.0"
  export WIRECHECK_URL=file://$PWD/owner/wirecheck WIRECHECK_VERSION=0.3.0
  exits 0 sh -ec "$(yaml "$docs/use/examples/gitlab-ci.yml" \
    "*y['wirecheck']['before_script'], *y['wirecheck']['script'], sep='\n'")"
  says '<testsuite' wirecheck.xml
}

check_crate() {
  local flags library target coverage=-Cllvm-args=-sanitizer-coverage
  read -ra flags < <(pkg-config --libs wirecheck-fuzz)
  # With a target named, the flags leave build scripts alone.
  target=$(rustc --print host-tuple)
  local rust_flags=(-Cpasses=sancov-module
    "$coverage"-{level=4,inline-8bit-counters,pc-table,trace-compares})
  library=$(CARGO_BUILD_TARGET=$target RUSTFLAGS=${rust_flags[*]} \
    "$root/conformance/adapters/crate/build.sh" crate-fuzz)/../$target/release/libcrate_fuzz.a
  exits 0 clang-22 -fsanitize=fuzzer -o fuzzer "$library" "${flags[@]}"
  exits 0 ./fuzzer -seed=1 -runs=100000 -print_coverage=1
  # Only the Rust code is instrumented, so it alone can have made the fuzzer keep these inputs.
  says 'DONE +cov: [0-9]{3,} .* corp: [0-9]{3,}/'
  says '^COVERED_FUNC.*::wire::'
  grep -E 'INITED|DONE' output
}

check_libcxx() {
  # libc++ is static there. Unlike OSS-Fuzz's, Debian's libFuzzer needs libstdc++ for itself.
  local engine='-fsanitize=fuzzer -static-libstdc++ -l:libstdc++.so.6'
  local options='-O1 -fsanitize=address,fuzzer-no-link'
  CC=clang-22 CXX=clang++-22 CFLAGS=$options CXXFLAGS="$options -stdlib=libc++" \
    LIB_FUZZING_ENGINE=$engine build_fetching_consumer -DWIRECHECK_FUZZ_LIBRARY=ON
  finds_planted_bug build/planted
}

(($#)) || set -- runner cmake fuzz fetch simdutf setup ci
unpack
run_parts "$@"
