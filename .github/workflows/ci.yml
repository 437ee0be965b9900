name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # In Debian 12, since each version of clang-format and clang-tidy has other opinions.
  linux:
    name: Linux, ${{ matrix.command }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        command: [.ci/run, make -j4 test-arm, make -j4 test-windows]
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git make
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: ${{ matrix.command }}

  macos:
    name: macOS
    runs-on: macos-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: make -j3 deps run
      - run: make -j3 test-portable
      - run: ./experiment view case=good_init export=picture.png
      - run: sh scripts/try-labs.sh

  windows:
    name: Windows, MSYS2
    runs-on: windows-latest
    timeout-minutes: 30
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - uses: actions/checkout@v4
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          install: make
      - run: make -j4 deps run
      - run: make -j4 test-portable
      - run: ./experiment view case=good_init export=picture.png
      - run: sh scripts/try-labs.sh
