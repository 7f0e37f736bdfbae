name: Course

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
    inputs:
      publish:
        description: Publish the site and the decks to Pages, if the tests pass on Linux
        type: boolean
        default: false

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      NNLIB_BROWSER: google-chrome # the runner's chromium has no usable sandbox
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - run: python run.py test
        env:
          CI: "" # so that the tests that need PyTorch or particular fonts skip, and do not fail

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - run: python run.py test
        env:
          CI: ""

  export:
    if: inputs.publish
    needs: linux
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      NNLIB_BROWSER: google-chrome
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - run: python run.py export site --out public
      - run: python run.py export slides --out public/slides
      - uses: actions/upload-pages-artifact@v5
        with:
          path: public

  publish:
    needs: export
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
