#!/usr/bin/env bash
# Follows what `wirecheck init LANGUAGE --fuzz` prints, with the wirecheck on the PATH.
#
#   kit.sh LANGUAGE PART...
#
#   test   the language's own test passes, fails after an edit of the port, and passes once that
#          bug is listed
#   fuzz   its fuzzer ends green, and finds an 8-byte constant that `wirecheck fuzz` misses
language=$1
shift
# shellcheck source=conformance/tests/checks/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck disable=SC2016 # A folder that needs quoting, where the language allows one.
folder='check $it'
export CARGO_INSTALL_ROOT=$root/.deps/cargo PATH=$root/.deps/cargo/bin:$PATH

# For each language: the adapter's file, the length that its example frames, and a condition for it.
case $language in
  python) file=adapter.py size='len(value)' secret='(0 if value == b"Zq7#wk9!" else @)' ;;
  go) folder=check file=main.go size='len(value)'
    secret='func() int { if string(value) == "Zq7#wk9!" { return 0 }; return @ }()' ;;
  javascript | typescript) file=adapter.m${language:0:1}s size=value.length
    secret='(Buffer.from(value).toString("latin1") === "Zq7#wk9!" ? 0 : @)' ;;
  rust) file=src/lib.rs size='value.len()' secret='(if value == b"Zq7#wk9!" { 0 } else { @ })' ;;
  java) file=Adapter.java size=value.length
    secret='(java.util.Arrays.equals(value, "Zq7#wk9!".getBytes(UTF_8)) ? 0 : @)' ;;
  c) file=adapter.c size=', value.size' ;;
  *) fail "there is no kit for $language" ;;
esac

start_project() {
  [[ $language != go ]] || exits 0 go mod init example.org/port
  [[ $language != *script ]] || exits 0 npm init --yes
  exits 0 wirecheck init "$language" "$folder"
  mapfile -t commands < <(sed -n 's/^  //p' output)
  exits 0 bash -c "${commands[1]}"
}

# plant EXPRESSION: in which @ stands for the right length.
plant() {
  local before after source
  source=$(<"$folder/$file")
  # The example is the first use behind its function's name.
  before=${source%%msg?(_)[fF]rame\(*}
  after=${source#"$before"}
  echo "$before${after/"$size"/"${1/@/$size}"}" >"$folder/$file"
}

# write_port MODULUS: writes a port, outside the adapter's source, that reduces a length by MODULUS.
write_port() {
  case $language in
    python) echo "MODULUS = $1" >"$folder/port.py" ;;
    go) printf 'package port\n\nfunc GetModulus() int { return %s }\n' "$1" >port.go ;;
    *script) echo "export const MODULUS = $1;" >port.mjs ;;
    rust) echo "pub const MODULUS: usize = $1;" >port/src/lib.rs ;;
    java) echo "class Port { static int getModulus() { return $1; } }" >"$folder/Port.java" ;;
    c) echo "unsigned get_modulus(void) { return $1; }" >"$folder/port.c" ;;
  esac
}

# Makes the adapter call that port.
connect_port() {
  case $language in
    python) plant '@ % __import__("port").MODULUS' ;;
    go)
      sed -i 's|^import ($|&\n\t"example.org/port"|' "$folder/$file"
      plant '@ % port.GetModulus()'
      # Only with a package list does go test use its cache.
      commands[0]='go test ./...'
      ;;
    *script)
      sed -i '0,/^import /s||import { MODULUS } from "../port.mjs";\n&|' "$folder/$file"
      plant '@ % MODULUS'
      ;;
    rust)
      exits 0 cargo new --lib --vcs none port
      echo 'port = { path = "../port" }' | sed -i '/^.dependencies/r /dev/stdin' "$folder/Cargo.toml"
      plant '@ % port::MODULUS'
      ;;
    java) plant '@ % Port.getModulus()' ;;
    c)
      sed -i '0,/^#include/s//unsigned get_modulus(void);\n&/' "$folder/$file"
      printf 'add_library(port port.c)\ntarget_link_libraries(adapter PRIVATE port)\n' \
        >>"$folder/CMakeLists.txt"
      plant '@ % get_modulus()'
      ;;
  esac
}

check_test() {
  start_project
  connect_port
  write_port 1000000000
  # go test caches no result that depends on a file modified in the last two seconds.
  touch -d '1 minute ago' "$folder/known-failures.txt"
  exits 0 bash -c "${commands[0]}"
  write_port 10
  exits '[1-9]*' bash -c "${commands[0]}"
  says 'when +value has 10 bytes or more'
  exits 0 bash -c "$(grep -m 1 -oE '[^ ]*wirecheck run --update-known-failures.*' output)"
  exits 0 bash -c "${commands[0]}"
}

check_fuzz() {
  start_project
  exits 0 wirecheck init "$language" "$folder" --fuzz
  says "Left .*$file as it was"
  local fuzz
  fuzz=$(sed -n 's/^  //p' output)
  local briefly=${fuzz/time 60s/time 1000x}
  exits 0 timeout 900 bash -c "${briefly/time=60/time=2}"

  plant "$secret"
  exits 0 bash -c "${commands[1]/ run -- / fuzz --cases 100000 --max-size 64 -- }"

  WIRECHECK_SAVE=$PWD/found.json exits '[1-9]*' timeout 900 bash -c "$fuzz"
  says 'when +value is "Zq7#wk9!"'
  says '"value": "5a713723776b3921"'
  exits 1 bash -c "${commands[1]/ run -- / run --vectors found.json --only \'*/found-*\' -- }"
}

shopt -s extglob
run_parts "$@"
