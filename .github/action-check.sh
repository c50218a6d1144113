#!/usr/bin/env bash
# The last step of action.yml. Its inputs arrive in the environment, and no shell expands them.
set -euo pipefail

fail() {
  echo "wirecheck action: $1" >&2
  exit 2
}

# words INPUT TEXT: appends the words of TEXT to `line`. Quotes group, and nothing is expanded.
words() {
  [[ $2 == *[![:space:]]* ]] || return 0
  xargs printf '%s\0' <<<"${2//$'\r'/}" >"$scratch/words" ||
    fail "the input '$1' has a quote that is not closed"
  # Not mapfile, which the bash of macOS lacks.
  while IFS= read -r -d '' word; do line+=("$word"); done <"$scratch/words"
}

[[ $INPUT_MODE == run || $INPUT_MODE == fuzz ]] || fail "the input 'mode' must be run or fuzz"
[[ $INPUT_COMMAND == *[![:space:]]* ]] || fail "the input 'command' must start the adapter"

# Left in place: later steps can upload the reports.
scratch=$(mktemp -d "$RUNNER_TEMP/wirecheck.XXXXXX")
reports=$scratch/reports
mkdir "$reports"
echo "reports=$reports" >>"$GITHUB_OUTPUT"

# --baseline takes a shell command, so each word is quoted for the shell.
line=() baseline='' quote="'"
words baseline "${INPUT_BASELINE-}"
for word in ${line[@]+"${line[@]}"}; do baseline+=" '${word//$quote/$quote\\$quote$quote}'"; done

line=("$INPUT_MODE" --markdown "$reports/report.md" --junit "$reports/junit.xml"
  --json "$reports/report.json" --html "$reports/report.html")
[[ -z $INPUT_KNOWN_FAILURES ]] || line+=("--known-failures=$INPUT_KNOWN_FAILURES")
[[ -z $baseline ]] || line+=(--baseline "exec$baseline")
words options "$INPUT_OPTIONS"
line+=(--)
words command "$INPUT_COMMAND"

status=0
wirecheck "${line[@]}" || status=$?
# A run that could not start has no report.
[[ ! -f $reports/report.md ]] || cat "$reports/report.md" >>"$GITHUB_STEP_SUMMARY"
exit "$status"
