name: Wirecheck
description: Checks an implementation of the rs and msg envelopes.
branding: {icon: check-circle, color: green}

inputs:
  command:
    description: The adapter's command line. Quotes group words, and nothing is expanded.
    required: true
  known-failures:
    description: The list of known failures, relative to the working directory.
    default: ""
  baseline:
    description: The command line of another build's adapter. Only cases that got worse then fail.
    default: ""
  mode:
    description: "`run` for the fixed cases, or `fuzz` for fresh ones."
    default: run
  options:
    description: More options for that command, such as `--strict --shard 1/4`.
    default: ""
  working-directory:
    description: Where to start the adapter.
    default: .

outputs:
  reports:
    description: A folder with report.html, report.json, report.md and junit.xml.
    value: ${{ steps.check.outputs.reports }}

runs:
  using: composite
  steps:
    - id: locate
      name: Install a release of Wirecheck, if there is one
      shell: bash
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
      run: |
        "$GITHUB_ACTION_PATH/.github/action-locate.sh"

    - id: restore
      if: steps.locate.outputs.key
      uses: actions/cache/restore@v6
      with:
        key: ${{ steps.locate.outputs.key }}
        path: ${{ steps.locate.outputs.prefix }}

    # It brings the compiler and CMake, of which GitHub's machines have older releases.
    - if: steps.locate.outputs.key && steps.restore.outputs.cache-hit != 'true'
      uses: mamba-org/setup-micromamba@v3
      with: {init-shell: none, generate-run-shell: false}

    - name: Build Wirecheck
      if: steps.locate.outputs.key && steps.restore.outputs.cache-hit != 'true'
      shell: bash
      env:
        PREFIX: ${{ steps.locate.outputs.prefix }}
      run: |
        "$GITHUB_ACTION_PATH/scripts/release"
        mkdir -p "$PREFIX"
        tar -xf "$GITHUB_ACTION_PATH"/build/dist/wirecheck-[0-9]*.tar.gz -C "$PREFIX" --strip-components 1

    # Now, because a job whose check fails saves nothing at its end.
    - if: steps.locate.outputs.key && steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v6
      with:
        key: ${{ steps.locate.outputs.key }}
        path: ${{ steps.locate.outputs.prefix }}

    - id: check
      name: Check the adapter
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_KNOWN_FAILURES: ${{ inputs.known-failures }}
        INPUT_MODE: ${{ inputs.mode }}
        INPUT_OPTIONS: ${{ inputs.options }}
      run: |
        "$GITHUB_ACTION_PATH/.github/action-check.sh"
