#!/usr/bin/env bash
# Runs fuzz/oss-fuzz/build.sh with the variables and flags of OSS-Fuzz, but without Docker. The
# output is in build/oss-fuzz/BUILD/out.
#
#   fuzz/oss-fuzz-build.sh address | undefined | coverage | afl
set -euo pipefail
cd "$(dirname "$0")/.."

build=${1-}
export CC=clang-22 CXX=clang++-22 ARCHITECTURE=x86_64 SANITIZER=$build
export FUZZING_ENGINE=libfuzzer LIB_FUZZING_ENGINE=-fsanitize=fuzzer
# The image has only a static libc++. Debian's libFuzzer, unlike the image's, needs libstdc++.
export LDFLAGS='-static-libstdc++ -l:libstdc++.so.6'
address='-fsanitize=address -fsanitize-address-use-after-scope'
undefined=array-bounds,bool,builtin,enum,function,integer-divide-by-zero,null,object-size,return
undefined+=,returns-nonnull-attribute,shift,signed-integer-overflow,unreachable,vla-bound,vptr
case $build in
  address) flags="$address -fsanitize=fuzzer-no-link" ;;
  undefined)
    flags="-fsanitize=$undefined,unsigned-integer-overflow -fno-sanitize-recover=$undefined"
    flags+=' -fsanitize=fuzzer-no-link'
    ;;
  coverage)
    flags='-fprofile-instr-generate -fcoverage-mapping -pthread -Wl,--no-as-needed -Wl,-ldl'
    flags+=' -Wl,-lm -Wno-unused-command-line-argument'
    ;;
  afl)
    # Debian's AFL++ wraps only clang 14, which is too old. Its runtime takes clang's own hooks.
    flags="$address -fsanitize-coverage=trace-pc-guard" SANITIZER=address FUZZING_ENGINE=afl
    LIB_FUZZING_ENGINE='/usr/lib/afl/libAFLDriver.a;/usr/lib/afl/afl-compiler-rt.o'
    ;;
  *) echo "Usage: fuzz/oss-fuzz-build.sh address | undefined | coverage | afl" >&2 && exit 2 ;;
esac
export CFLAGS="-O1 -fno-omit-frame-pointer -gline-tables-only"
CFLAGS+=" -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION $flags"
export CXXFLAGS="$CFLAGS -stdlib=libc++"

scripts/setup clang ossfuzz
folder=$PWD/build/oss-fuzz/$build
export SRC=$folder/src WORK=$folder/work OUT=$folder/out
rm -rf "$SRC" "$OUT"
mkdir -p "$SRC/wirecheck" "$WORK" "$OUT"
# The links go again, so that a target which needs its sources at run time fails.
trap 'rm -r "$SRC"' EXIT
find "$PWD" -mindepth 1 -maxdepth 1 ! -name build -exec ln -s -t "$SRC/wirecheck" {} +
if ! bash -eux fuzz/oss-fuzz/build.sh >"$folder/build.log" 2>&1; then
  cat "$folder/build.log" >&2
  echo "fuzz/oss-fuzz-build.sh: the $build build failed" >&2
  exit 1
fi
