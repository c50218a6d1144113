#!/usr/bin/env bash
# Makes the wheel of what is built in the folder BUILD, and installs it in BUILD/venv. That spares
# compiling; portability.sh builds one from source.
# Usage: wheel.sh BUILD
build=$(realpath -e "$1")
# shellcheck source=conformance/tests/checks/common.sh
source "$(dirname "$0")/common.sh"

cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 4.4)
project(prebuilt NONE)
add_custom_target(wirecheck)
install(SCRIPT [[$build/cmake_install.cmake]] COMPONENT runner)
END
exits 0 "$root/.deps/venv/bin/pip" wheel --no-build-isolation "$root" -C cmake.source-dir="$PWD"
# The Python of .python-version, for which Atheris has a build.
"$root/.deps/venv/bin/python" -m venv "$build/venv"
exits 0 "$build/venv/bin/pip" install --force-reinstall --no-deps ./*.whl
mv ./*.whl "$build/wirecheck.whl"
exits 0 "$build/venv/bin/pip" install pytest==9.2.0
export PATH=$build/venv/bin:$PATH
exits 0 wirecheck run --shard 1/20 -- wirecheck adapter
exits 0 wirecheck init python
says '^  wirecheck run'
