name: Skimline cost-leak gate
description: Finds what makes a coding agent dear in a repository, and fails a change that adds to it.
branding:
  icon: trending-down
  color: green

inputs:
  base:
    description: Report only what was added since this commit or branch. Set it to '' to report everything.
    default: ${{ github.event.pull_request.base.sha }}
  fail-on:
    description: What fails the job, one of warning, error and never.
    default: warning
  sarif-file:
    description: Also write the findings to this file, as SARIF.
    default: ''
  path:
    description: The folder of the checkout to audit.
    default: .

runs:
  using: composite
  steps:
    - name: Build Skimline
      shell: bash
      run: '[ -f "$GITHUB_ACTION_PATH/dist/cli.cjs" ] || node "$GITHUB_ACTION_PATH/scripts/prepare.js"'

    - name: Audit
      shell: bash
      working-directory: ${{ inputs.path }}
      env:
        BASE: ${{ inputs.base }}
        FAIL_ON: ${{ inputs.fail-on }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        # A shallow checkout lacks the base.
        if [ -n "$BASE" ] && ! git rev-parse --quiet --verify --end-of-options "$BASE^{commit}" >/dev/null; then
          git fetch --quiet --no-tags --depth=1 --end-of-options origin "${BASE#origin/}"
          BASE=$(git rev-parse FETCH_HEAD)
        fi
        audit() { node "$GITHUB_ACTION_PATH/dist/cli.cjs" audit ${BASE:+"--base=$BASE"} "$@"; }
        audit --format markdown --fail-on never >>"$GITHUB_STEP_SUMMARY"
        if [ -n "$SARIF_FILE" ]; then audit --format sarif --fail-on never >"$SARIF_FILE"; fi
        audit --format github --fail-on "$FAIL_ON"
