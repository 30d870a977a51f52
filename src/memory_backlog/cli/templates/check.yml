# Checks a pull request: the mirrors that it changes, the proof behind promoted rules, and that it breaks no guard.
name: Memory backlog check

on:
  pull_request:
  merge_group: # a required check must also report in a merge queue

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          fetch-depth: 0 # guards read every commit message of the pull request
          persist-credentials: false
      # A pull request is checked out as a merge whose first parent, HEAD^1, is its base. A merge queue names its base.
      - STEP
