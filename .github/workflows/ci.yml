name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        include:
          - { node: 20, fast-check: 4 }
          - { node: 22, fast-check: 5 }
          - { node: 24, fast-check: 5 }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
      - name: Generators and laws under fast-check 5
        if: matrix.fast-check == 5
        run: |
          npm install --no-save fast-check@5
          npx vitest run properties spec/testing spec/rules
