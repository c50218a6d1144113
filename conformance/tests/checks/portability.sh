#!/usr/bin/env bash
# Checks what we assume about other systems. Usage: portability.sh PART...
#
#   calls     only two sources call the operating system
#   macos     Zig compiles each source for macOS, and for Linux, on arm64
#   newest    the runner works when built with conda-forge's newest compiler and libraries
#   release   scripts/release: its wheel under pip, pipx and uvx, and its archive in a bare root
#   source    pip builds the wheel from a git URL
#   debian13  scripts/setup on a bare Debian 13, and Jazzer.js, which needs its glibc. Needs root.
# shellcheck source=conformance/tests/checks/common.sh
source "$(dirname "$0")/common.sh"
here=$root/conformance/tests/checks
dist=$root/build/dist

check_calls() {
  exits 1 git -C "$root" grep -nE '#include <(unistd|fcntl|poll|sys/|linux/)|"/proc|__linux__' -- \
    '*.cc' '*.h' ':!*/tests/*' ':!conformance/support/'{files,pending_file,system}.cc
}

# The newest of each, unlike those of a release.
install_newest() {
  # shellcheck disable=SC2046 # One word for each package.
  exits 0 micromamba create --yes --prefix "$PWD/tools" --override-channels --channel conda-forge \
    $(cut -d = -f 1 "$root/cmake/conda-packages.txt") simdutf "$@"
  export CMAKE_PREFIX_PATH=$PWD/tools
  tools=$PWD/tools/bin
}

check_macos() {
  install_newest
  # Debian's has the headers for every system.
  rm -r tools/include/uv{,.h}
  cp -r /usr/include/uv{,.h} tools/include
  local target
  for target in aarch64-macos.13.3 aarch64-linux-gnu.2.28; do
    printf '#!/bin/sh\nexec "%s" -m ziglang c++ -target %s "$@"\n' "$root/.deps/venv/bin/python" \
      "$target" >"c++-$target"
    chmod +x "c++-$target"
    # There are no libraries to link for these, so it stops at the objects.
    exits 0 "$tools/cmake" -S "$root" -B "$target" -G Ninja -DCMAKE_BUILD_TYPE=None \
      -DCMAKE_CXX_COMPILER="$PWD/c++-$target" -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY \
      -DCMAKE_CXX_LINKER_DEPFILE_SUPPORTED=OFF -DCMAKE_SKIP_RPATH=ON -DWIRECHECK_TESTS=OFF
    # shellcheck disable=SC2046 # One word for each object.
    exits 0 ninja -C "$target" $(ninja -C "$target" -t targets all | grep -o '^[^:]*\.o\b')
    exits 0 file "$target"/conformance/cli/CMakeFiles/*/Unity/*.o
    says 'Mach-O 64-bit arm64|ARM aarch64'
  done
}

check_newest() {
  install_newest gxx
  exits 0 "$tools/cmake" -S "$root" -B build -G Ninja -DCMAKE_CXX_COMPILER="$tools/g++" \
    -DWIRECHECK_TESTS=OFF
  exits 0 "$tools/cmake" --build build
  if grep 'warning:' output; then fail "the newest compiler warns"; fi
  WIRECHECK=$PWD/build/bin/wirecheck exits 0 python3 -B "$root/conformance/tests/commands/test_run.py"
}

# works COMMAND...: which starts wirecheck.
works() {
  exits 0 "$@" run --shard 1/50 -- "$@" adapter
  says '^PASS'
}

check_release() {
  exits 0 "$root/scripts/release"
  local wheel archive package
  wheel=$(realpath -e "$dist"/*.whl) archive=$(realpath -e "$dist"/*-linux-*.tar.gz)
  exits 0 "$root/.deps/release/venv/bin/auditwheel" show "$wheel"
  tr -d '\n' <output | grep -qE 'platform *tag: *"manylinux_2_(17|2[0-8])_' || fail "$(<output)"

  python3 -m venv venv
  exits 0 venv/bin/pip install pipx uv "$wheel"
  works venv/bin/wirecheck
  UV_CACHE_DIR=$PWD/uv works venv/bin/uvx --quiet --from "$wheel" wirecheck
  PIPX_HOME=$PWD/pipx PIPX_BIN_DIR=$PWD/bin exits 0 venv/bin/pipx install "$wheel"
  works bin/wirecheck

  # The C library alone, and of that release 2.28.
  mkdir -p bare/{lib64,proc,opt}
  cp -L "$root"/.deps/release/*/sysroot/lib64/{ld-linux*,lib{c,dl,m,pthread,rt}.so.?} bare/lib64
  tar -xf "$archive" -C bare/opt --strip-components 1
  exits 0 unshare --map-root-user --pid --fork --root bare --mount-proc \
    /opt/bin/wirecheck run -- /opt/bin/wirecheck adapter
  if grep -rlF "$root" bare/opt venv/lib/*/site-packages/wirecheck --exclude '*.pyc'; then
    fail "the release names the folder that it was built in"
  fi
  for package in cli11 fmt libgcc libstdcxx libuv nlohmann_json pugixml; do
    exits 0 grep -r -m 1 . "bare/opt/share/doc/wirecheck/licences/$package"
  done

  tar -xf "$dist"/wirecheck-vectors-*.tar.gz
  exits 0 diff -r --exclude LICENSE --exclude vectors.md wirecheck-vectors-* "$root/vectors"
  "$here/package.sh" "$archive" cmake fuzz
}

check_source() {
  python3 -m venv venv
  CMAKE_PREFIX_PATH=$root/.deps/simdutf exits 0 venv/bin/pip install "git+file://$root"
  works venv/bin/wirecheck
}

check_debian13() {
  exits 0 debootstrap --variant=minbase --include=ca-certificates trixie system
  git clone --quiet "$root" system/wirecheck
  cp -r "$dist" system/dist
  # It reaches the registries as this machine does.
  cp -L --parents /etc/{hosts,resolv.conf} system
  cp -rL /usr/local/share/ca-certificates system/usr/local/share
  cat >system/check.sh <<'END'
update-ca-certificates
/wirecheck/scripts/setup
apt-get install -y --no-install-recommends npm shellcheck
mkdir /opt/wirecheck
tar -xf /dist/*-linux-*.tar.gz -C /opt/wirecheck --strip-components 1
export PATH=/opt/wirecheck/bin:$PATH NODE_EXTRA_CA_CERTS=/etc/ssl/certs/ca-certificates.crt
/wirecheck/conformance/tests/checks/kit.sh javascript fuzz
/wirecheck/conformance/tests/checks/kit.sh typescript fuzz
END
  exits 0 unshare --pid --fork --root system --mount-proc env -i PATH=/usr/sbin:/usr/bin HOME=/root \
    bash -e /check.sh
}

run_parts "$@"
