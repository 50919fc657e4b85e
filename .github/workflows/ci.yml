name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    name: ${{ matrix.share }}
    runs-on: ubuntu-latest
    timeout-minutes: 25
    strategy:
      fail-fast: false
      matrix:
        share: [go, js, python, relay]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          check-latest: true
          cache: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      # Each job compiles and installs other things, so each has a cache of its own.
      - uses: actions/cache@v4
        with:
          path: |
            ~/go/pkg/mod
            ~/.cache/go-build
            ~/.cache/relay
            ~/.cache/uv
            ~/.npm
          key: ${{ matrix.share }}-${{ hashFiles('**/go.sum', '**/package-lock.json', '**/requirements.txt', '.ci/run') }}
          restore-keys: ${{ matrix.share }}-
      - run: bash .ci/run ${{ matrix.share }}
