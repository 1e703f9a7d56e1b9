name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22, 24]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - uses: mamba-org/setup-micromamba@v2
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq zsh strace
      - run: bash .ci/run

  # Much of the suite drives POSIX shells, so these run the portable parts, and a real install.
  other-systems:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: git clone . "$RUNNER_TEMP/project"
      - run: node scripts/setup.js "$RUNNER_TEMP/project" "where are secrets removed?"
      - run: node "$GITHUB_WORKSPACE/dist/cli.cjs" doctor
        working-directory: ${{ runner.temp }}/project
      - run: npx vitest run test/syntax test/index test/rank/rank.test.js test/rank/backtest.test.js
