# OWNER and the contact are placeholders. The contact must be a committer with a Google account.
homepage: https://github.com/OWNER/wirecheck
main_repo: https://github.com/OWNER/wirecheck.git
primary_contact: PLACEHOLDER@example.invalid
language: c++
base_os_version: ubuntu-24-04
sanitizers:
  - address
  - undefined
fuzzing_engines:
  - libfuzzer
  - afl
  - honggfuzz
  - centipede
