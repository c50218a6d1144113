# shellcheck shell=bash
# What the checks in this folder share. Sourcing it moves to an empty folder, $scratch.
set -euo pipefail
shopt -s inherit_errexit

# shellcheck disable=SC2034 # The checks use it.
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../../..")
scratch=$(realpath "$(mktemp -d)")
trap 'rm -rf --one-file-system "$scratch"' EXIT
cd "$scratch"

fail() {
  echo "${0##*/}: $1" >&2
  exit 1
}

# exits STATUS COMMAND...: runs it, leaving its output in ./output. STATUS can be a pattern.
exits() {
  local status=0
  "${@:2}" >output 2>&1 || status=$?
  # shellcheck disable=SC2053
  [[ $status == $1 ]] || { tail -n 60 output >&2 && fail "status $status, not $1, from: ${*:2}"; }
}

# says PATTERN [FILE]
says() {
  local file=${2:-output}
  grep -qE -- "$1" "$file" || { tail -n 60 "$file" >&2 && fail "no '$1' in $file"; }
}

# run_parts PART...: calls check_PART for each, in a folder of its own.
run_parts() {
  local part
  for part; do
    declare -F "check_$part" >/dev/null || fail "there is no part '$part'"
  done
  for part; do
    echo "${0##*/}: $part"
    mkdir "$scratch/$part"
    cd "$scratch/$part"
    "check_$part"
  done
}
