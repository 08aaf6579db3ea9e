name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/setup-node@v5
        with:
          node-version: 22

      - name: Run every check
        if: runner.os == 'Linux'
        run: |
          # Chromium's sandbox needs user namespaces, which Ubuntu denies it.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          .ci/run

      - name: Run the tests
        if: runner.os == 'macOS'
        run: scripts/test

      - name: Run the tests that need no browser
        if: runner.os == 'Windows'
        env:
          PYTHONUTF8: 1 # For the tests' own files. conftest.py keeps it from SOUR's processes.
        run: |
          python -m pip install --requirement requirements.lock --editable .
          python -m pytest --numprocesses auto

  # No test may touch a person's own browsers or registry. A runner's are thrown away.
  installation:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - if: runner.os == 'Linux'
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install, connect a browser and search
        run: |
          python -m pip install . playwright
          python -m playwright install --no-shell chromium
          sour setup
          sour start -- --headless
          sour doctor
          sour import docs/install.md
          sour search "registers the native host" | grep install.md
          sour uninstall
