name: Run the gate
on:
  push:
    branches: [main]
  pull_request:
  # The release workflow runs its own checks with the same toolchains.
  workflow_call:
    inputs:
      release: {type: boolean, default: false}
permissions:
  contents: read
jobs:
  gate:
    runs-on: ubuntu-24.04
    # Debian with the g++ that the instruction budgets are for.
    container: gcc:16
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v7
        with:
          # The package test clones the checkout, as a user's FetchContent would.
          fetch-depth: 0
      # The checkout belongs to another user than the container's.
      - run: git config --global --add safe.directory '*'
      - uses: actions/setup-go@v7
        with: {go-version: "1.27", cache: false}
      - uses: actions/setup-java@v6
        with: {distribution: temurin, java-version: 25}
      - uses: stCarolas/setup-maven@v5
        with: {maven-version: 3.10.3}
      - uses: actions/setup-node@v7
        with: {node-version: 26}
      - uses: actions/setup-python@v7
      - uses: dtolnay/rust-toolchain@master
        with: {toolchain: "1.100", components: "clippy, rustfmt"}
      - uses: mamba-org/setup-micromamba@v3
      - run: python -m pip install 'cmake>=4.4'
      - run: .ci/run
      - if: inputs.release
        run: scripts/test --release
