name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.event_name }}-${{ github.ref }}
  cancel-in-progress: true

env:
  CARGO_TERM_COLOR: always
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile minimal --component clippy --component rustfmt
      - uses: Swatinem/rust-cache@v2
      # Ready-built; otherwise the xtask would compile them.
      - uses: taiki-e/install-action@v2
        with:
          tool: cargo-deny@0.19,cargo-nextest@0.9
      - run: cargo xtask test

  # Apart from the tests, because it needs the network and can fail with no change to the code.
  advisories:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile minimal
      - uses: taiki-e/install-action@v2
        with:
          tool: cargo-deny@0.19
      - run: cargo deny check advisories

  soak:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    strategy:
      fail-fast: false
      matrix:
        soak: [ship, windows]
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # cargo cannot fetch from a shallow repository
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile minimal --component rustfmt --target x86_64-pc-windows-gnu
      - run: cargo xtask soak ${{ matrix.soak }}
      - uses: actions/upload-artifact@v4
        with:
          name: pictures-${{ matrix.soak }}
          path: target/ship/*.png
