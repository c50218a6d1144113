#!/usr/bin/env bash
# The first step of action.yml. Installs the archive of the release that the action was named by.
# Where there is none, it gives the later steps a key under which to cache a build.
set -euo pipefail

prefix=$RUNNER_TEMP/wirecheck
release=$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/$ACTION_REF
platform=$(uname -s | tr '[:upper:]' '[:lower:]')-$(uname -m)
echo "$prefix/bin" >>"$GITHUB_PATH"
cd "$(mktemp -d "$RUNNER_TEMP/wirecheck.XXXXXX")"

if curl -fsL --retry 3 "$release/SHA256SUMS" | grep -e "-$platform.tar.gz$" >sum; then
  read -r _ archive <sum
  curl -fsSL --retry 3 --output "$archive" "$release/$archive"
  shasum --algorithm 256 --check --status sum ||
    { echo "wirecheck action: $archive does not have its checksum" >&2 && exit 2; }
  mkdir -p "$prefix"
  tar -xf "$archive" -C "$prefix" --strip-components 1
else
  echo "There is no release $ACTION_REF for $platform, so Wirecheck is built from source."
  cd "$GITHUB_ACTION_PATH"
  digest=$(find -L CMakeLists.txt cmake codec conformance docs fuzz scripts vectors \
    -type f -print0 | sort -z | xargs -0 shasum --algorithm 256 | shasum --algorithm 256)
  printf 'key=wirecheck-%s-%s\nprefix=%s\n' "$RUNNER_ARCH" "${digest%% *}" "$prefix" \
    >>"$GITHUB_OUTPUT"
fi
