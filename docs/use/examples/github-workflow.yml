# Save as .github/workflows/wirecheck.yml.
name: Wirecheck
on: [push, pull_request]
permissions:
  contents: read

jobs:
  conformance:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      # Install your language and build your adapter here.
      - id: wirecheck
        uses: OWNER/wirecheck@v0.3.0 # Placeholder: put in the repository's owner.
        with:
          command: node wirecheck/adapter.mjs
          known-failures: wirecheck/known-failures.txt
      - if: ${{ !cancelled() && steps.wirecheck.outputs.reports }}
        uses: actions/upload-artifact@v7
        with:
          name: wirecheck-reports
          path: ${{ steps.wirecheck.outputs.reports }}
