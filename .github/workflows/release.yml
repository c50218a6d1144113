name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  test:
    uses: ./.github/workflows/ci.yml
    with: {release: true}
  build:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
      - run: scripts/release
      - uses: actions/setup-python@v7
      - name: Check the wheel and the archive, without the tools that built them
        run: |
          rm -rf .deps build/portable
          mkdir unpacked
          tar -xf build/dist/wirecheck-[0-9]*.tar.gz -C unpacked --strip-components 1
          test "$(unpacked/bin/wirecheck --version)" = "wirecheck ${GITHUB_REF_NAME#v}"
          python3 -m venv venv
          venv/bin/pip install build/dist/*.whl
          venv/bin/wirecheck run --strict -- unpacked/bin/wirecheck adapter
          unpacked/bin/wirecheck run --strict -- python3 conformance/adapters/python/adapter.py
      # Every platform makes the same archive of vectors.
      - if: matrix.runner != 'ubuntu-24.04'
        run: rm build/dist/wirecheck-vectors-*
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.runner }}
          path: build/dist
  publish:
    needs: [build, test]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: |
          sha256sum wirecheck-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag \
            --notes "See CHANGELOG.md." wirecheck-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
