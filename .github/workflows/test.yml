name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - run: npm ci
      - run: npm run lint
      - run: npm run typecheck
      - run: npm test
      - run: npm run package
      - uses: actions/upload-artifact@v4
        if: runner.os == 'Linux'
        with:
          name: waypoint.vsix
          path: waypoint.vsix

  end-to-end:
    strategy:
      fail-fast: false
      matrix:
        code-server: [4.99.4, 4.114.0]
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - uses: mamba-org/setup-micromamba@v2
      - run: sudo apt-get install -y tmux
      - run: node .ci/readme.mjs
      - run: npm run test:e2e
        env:
          WAYPOINT_CODE_SERVER_VERSION: ${{ matrix.code-server }}
          WAYPOINT_CHROMIUM: /usr/bin/google-chrome
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: results-${{ matrix.code-server }}
          path: test-results
