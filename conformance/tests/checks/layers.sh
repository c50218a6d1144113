#!/usr/bin/env bash
# Holds the layout to what docs/design.md says of it.
# Usage: layers.sh COMPILER OPTION...    (the options with which the layer `formats` is compiled)
set -euo pipefail
compiler=("$@" -std=c++23 -fsyntax-only -x c++ -)
cd "$(dirname "$0")/../.."

# refuses WHAT SOUND FAULTY
refuses() {
  "${compiler[@]}" <<<"$2"
  if "${compiler[@]}" <<<"$3" 2>/dev/null; then echo "$1 compiles" >&2 && exit 1; fi
}
(
  # Away from the sources, where the compiler would look first.
  cd /
  refuses "A backward arrow" '#include "core/judge.h"' '#include "cases/plan.h"'
  rule=$'#include "spec_ids.h"\nwirecheck::RuleId rule = '
  refuses "A misspelt rule" "$rule\"protocol.order\";" "$rule\"protocol.oder\";"
)

status=0
grep -rnE --exclude-dir content --exclude captions.txt '\b(rs|msg|relay)(\.[a-z]|::)|\brs[12]\b|\b(medium|payload|headers|stream-sequence)\b' \
  support generator core cases diagnosis reports guided runner ../fuzz/{harness,library} || status=$?
((status == 1)) || { echo "Only a format's own folder may name it or its fields." >&2 && exit 1; }
