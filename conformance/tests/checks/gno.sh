#!/usr/bin/env bash
# Checks the Gno starter, with a sound port and with faulty copies of it, in the real Gno VM.
# Needs `scripts/setup gno`; $WIRECHECK names the runner.
PATH=$(dirname "$(realpath -e "$WIRECHECK")"):$PATH
# shellcheck source=conformance/tests/checks/common.sh
source "$(dirname "$0")/common.sh"
port=$root/conformance/adapters/gno
PATH=$root/.deps/gno/bin:$PATH
export TMPDIR=$scratch # An adapter that is killed leaves its folder of links behind.

# copy_port FOLDER SED_SCRIPT
copy_port() {
  cp -r "$port" "$1"
  sed -i "$2" "$1/msg.gno"
  ! cmp -s "$port/msg.gno" "$1/msg.gno" || fail "the edit for $1 no longer applies"
}

# refused CAUSE COMMAND...: the adapter names the cause, and fails without answering hello.
refused() {
  if "${@:2}" <<<'0 hello 1' >replies 2>output || [[ -s replies ]]; then fail "no refusal: $*"; fi
  says "$1"
}

exits 0 wirecheck init gno
exits 0 wirecheck run --strict \
  --operations msg.frame,msg.unframe,msg.encode,msg.decode,msg.validate,relay.encode,relay.decode \
  -- python3 adapter.py "$port"

copy_port overflowing "$(<"$root/conformance/tests/checks/gno-fault.sed")"
exits 1 wirecheck run --only msg.unframe --skip '*/fixed-*' -- python3 adapter.py overflowing
says ': 1 finding'
says '^1\. crash.* msg\.length\.bounds'
says '^ +when '

# Framing "a" exhausts the VM's memory, "b" panics, and "c" prints.
copy_port aborting '/^func Frame/a\
switch value { case "a": _ = make([]byte, 1<<30); case "b": panic("two\\nlines"); case "c": print("log") }'
printf '%s\n' '1 msg.frame 78' '2 msg.frame 61' '3 msg.frame 62' '4 msg.frame 63' '5 msg.frame 61' |
  python3 adapter.py aborting >replies 2>output || fail "the adapter did not survive an abort"
sed 's/\(the VM aborted\):.*allocation limit.*/\1/' replies | diff - <(
  printf '%s\n' '1 ok 313a78' '2 error the VM aborted' '3 error two lines' '4 ok 313a63' \
    '5 error the VM aborted'
) || fail "an abort was blamed on the wrong case"
[[ $(<output) == log ]] || fail "what the package prints did not go to standard error"

# The package may import another from its workspace, and one of Gno's examples.
mkdir -p workspace/colon
touch workspace/gnowork.toml
printf 'module = "gno.land/p/wirecheck/colon"\ngno = "0.9"\n' >workspace/colon/gnomod.toml
printf '%s\n' 'package colon' 'import "gno.land/p/nt/ufmt/v0"' \
  'var Colon = ufmt.Sprintf("%s", ":")' >workspace/colon/colon.gno
copy_port workspace/msg 's|^import .*|&; import "gno.land/p/wirecheck/colon"|; s/":"/colon.Colon/'
exits 0 python3 adapter.py workspace/msg <<<'1 msg.frame 78'
says '^1 ok 313a78$'

copy_port broken 's/strconv.Itoa/misspelt/'
refused misspelt python3 adapter.py broken
refused 'is not a folder' python3 adapter.py missing
refused 'no gnomod.toml' python3 adapter.py .
refused 'on the PATH' env PATH=/nonexistent "$(python3 -c 'import sys; print(sys.executable)')" \
  adapter.py "$port"
