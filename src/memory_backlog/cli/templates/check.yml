# Checks the mirrors that a pull request changes, and the proof behind promoted rules.
name: Memory backlog check

on:
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2 # the pull request's merge commit, and HEAD^1, its base
          persist-credentials: false
      - STEP
