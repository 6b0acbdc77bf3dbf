name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        # Each system on the launchers' Python, and Linux on the others that we claim.
        system: [windows-latest, macos-latest, macos-15-intel, ubuntu-latest]
        python: ["3.12"]
        include:
          - { system: ubuntu-latest, python: "3.11" }
          - { system: ubuntu-latest, python: "3.13" }
          - { system: ubuntu-latest, python: "3.14" }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install uv
      - run: uv pip install --system --compile-bytecode -c constraints.txt -e ".[dev]"
      - name: Give the browser tests a Chromium
        run: playwright install --with-deps chromium
      - run: pytest

  launchers: # With the real downloads of uv and Python, and so their checksums.
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows-latest, start: '& ".\Start on Windows.bat"' }
          - { system: macos-latest, start: '"./Start on Mac.command"' }
          - { system: macos-15-intel, start: '"./Start on Mac.command"' }
          - { system: ubuntu-latest, start: '"./Start on Linux.sh"' }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: ${{ matrix.start }} infer sample_data/small_expression.tsv -o edges.csv
