#!/usr/bin/env bash
# Holds the runner that $WIRECHECK names against the real crate. Needs Cargo and jq.
#
#   crate.sh PART
#
#   conformance        0.7.1 conforms strictly, and 0.6.0 fails for the reasons in docs/spec/rs.md
#   carriers           messages pass both ways, through stream files and pipes
#   carrier_adapters   the carriers of 0.7.1 and of sea-streamer have their known faults only
#   long_fuzz          0.7.1 gets ten million generated cases right
set -euo pipefail
cd "$(dirname "$0")/../../.."

crate=conformance/adapters/crate
report=$(mktemp)
trap 'rm "$report"' EXIT

# fails_with JQ_FILTER EXPECTED COMMAND...
fails_with() {
  local filter=$1 expected=$2 status=0 actual
  shift 2
  "$WIRECHECK" "$1" --json "$report" "${@:2}" | tail -n 2 || status=$?
  actual=$(jq -r "[$filter] | unique | join(\" \")" "$report")
  [[ $status == 1 && $actual == "$expected" ]] && return
  printf 'crate: status %s, and\n  %s\ninstead of\n  %s\n' "$status" "$actual" "$expected" >&2
  exit 1
}

check_conformance() {
  crates=$($crate/build.sh)
  "$WIRECHECK" run --strict --operations rs.seal,rs.open,rs.deliver -- "$crates/crate-0-7-1"
  "$WIRECHECK" fuzz --strict --seed 2 --cases 50000 -- "$crates/crate-0-7-1"

  fails_with '.findings[].cases_by_rule | keys[]' \
    'rs.open.payload rs.open.rs2-block rs.seal.lookalike rs.seal.pipe-lf rs.seal.pipe-whitespace rs.seal.rs2' \
    run -- "$crates/crate-0-6-0"
  fails_with '.interop.pairs[] | select(.lost > 0) | "\(.writer)>\(.reader)"' \
    'new>old old>new old>old old>reference reference>old' \
    interop "old=$crates/crate-0-6-0" "new=$crates/crate-0-7-1"
}

check_carriers() {
  crates=$($crate/build.sh crate-carriers)
  CRATE=$crates/crate-carriers python3 -B $crate/carriers/tests/end_to_end.py
}

# judge_carriers ADAPTER OPTION...
# Prints each finding's harm with each of its rules, and each tolerance that was warned about.
judge_carriers() {
  local status=0
  "$WIRECHECK" run --json "$report" --only 'line.*' --only 'file.*' --shrink-time 0 "${@:2}" \
    -- "$crates/crate-carriers" adapter "$1" | tail -n 2 >&2 || status=$?
  [[ $status == 1 ]] || echo "status:$status"
  jq -r '(.findings[] | "\(.harm):\(.cases_by_rule | keys[])"), .warnings[].tolerance' "$report"
}

# carriers_show ADAPTER EXPECTED...
carriers_show() {
  local actual
  actual=$(
    judge_carriers "$1" --skip '*/fixed-*' --skip '*/generated-*' --skip '*/cycle-*'
    judge_carriers "$1" --shard 1/200
  )
  diff -u --label expected --label "$1" <(printf '%s\n' "${@:2}" | sort) <(sort -u <<<"$actual")
}

check_carrier_adapters() {
  crates=$($crate/build.sh crate-carriers)
  local both=(
    crash:line.skip      # A bad line aborts the process.
    crash:file.header    # An interval below 128 panics.
    framing-unchecked producer-only torn-as-whole unfit-written
  )
  local crate_only=(
    crash:file.beacon crash:file.framing # Connecting reads no bytes after a beacon, and panics.
    lost_data:file.resume     # Damage near the end fails the connection.
    lost_data:file.record lost_data:file.beacon # The empty key is refused, with or without one.
    lost_data:file.end-marker # A replay of SEA_STREAMER_INTERNAL delivers its records.
    hidden-field keys-apart own-record with-envelope
  )
  carriers_show sea-streamer "${both[@]}"
  carriers_show crate "${both[@]}" "${crate_only[@]}"

  "$WIRECHECK" interop --only 'carrier.api/*' --only 'file.marker-values/*' \
    "sea-streamer=${crates@Q}/crate-carriers adapter sea-streamer" \
    "crate=${crates@Q}/crate-carriers adapter crate"
}

check_long_fuzz() {
  crates=$($crate/build.sh crate-0-7-1)
  "$WIRECHECK" fuzz --strict --cases 10000000 -- "$crates/crate-0-7-1"
}

"check_$1"
