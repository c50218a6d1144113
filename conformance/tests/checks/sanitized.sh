#!/usr/bin/env bash
# Runs the tests again under clang with ASan and UBSan, but for the mutants. Then fuzzes
# each target for a second.
set -euo pipefail
cd "$(dirname "$0")/../../.."

cmake --preset sanitize --log-level WARNING
cmake --build build/sanitize
ctest --test-dir build/sanitize --parallel "$(nproc)" --output-on-failure --no-tests=error \
  --exclude-regex '^mutants' --label-exclude '^(ci|full|release)$'
scripts/fuzz --no-merge all 1
