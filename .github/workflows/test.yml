name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/tools
      - run: sudo apt-get update && sudo apt-get install --yes --no-install-recommends fonts-noto-cjk webkit2gtk-driver xvfb
      - run: .ci/run
      - run: cargo xtask packages
        if: github.event_name == 'push'
