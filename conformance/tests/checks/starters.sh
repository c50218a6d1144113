#!/usr/bin/env bash
# Runs `wirecheck init` for each language, and then exactly the command that it prints.
# Usage: starters.sh [LANGUAGE...]    (default: all but gno; $WIRECHECK names the runner)
PATH=$(dirname "$(realpath -e "$WIRECHECK")"):$PATH
# shellcheck source=conformance/tests/checks/common.sh
source "$(dirname "$0")/common.sh"

# follow ARGUMENT...: does as `wirecheck init ARGUMENT...` says.
follow() {
  exits 0 bash -c "$(wirecheck init "$@" | tail -n 1)"
  says '^PASS'
}

# refused CAUSE ARGUMENT...
refused() {
  exits 2 wirecheck init "${@:2}"
  says "$1"
}

(($#)) || set -- python javascript typescript go rust java c
for language; do
  # A folder that needs quoting, and that would pass for an option.
  follow "$language" -- "-it's a \$folder/$language"
done
follow C

for alias in py:adapter.py JS:adapter.mjs node:adapter.mjs Golang:main.go; do
  wirecheck init "${alias%:*}" "${alias%:*}" >/dev/null
  [[ -s ${alias/://} ]] || fail "init ${alias%:*} did not write ${alias#*:}"
done
refused 'no fuzz target' c fuzzed --fuzz
refused 'choose one of python' cobol
refused 'Not a directory' c adapter.c/below

mkdir -p taken/src linked blocked
echo mine >taken/src/main.rs
refused 'already exists' rust taken
[[ $(<taken/src/main.rs) == mine && ! -e taken/Cargo.toml ]] || fail "init changed a taken folder"
ln -s elsewhere linked/main.go
refused 'already exists' go linked
touch blocked/src
refused 'cannot create' rust blocked
[[ ! -e blocked/Cargo.toml ]] || fail "init left half a starter"

mkdir built
echo mine >built/pom.xml
exits 0 wirecheck init java built
says 'Left built/pom.xml as it was'
says '^mine$' built/pom.xml
