# Files an issue for each pending mirror, and records the verdicts.
# Issues filed with this workflow's own token trigger no other workflow. Use a GitHub App if they must.
name: Memory backlog tick

on:
  schedule:
    - cron: "17 6 * * *"
  workflow_dispatch:

concurrency:
  group: memory-backlog-tick
  cancel-in-progress: false

permissions:
  contents: write # to push the status changes
  issues: write
  pull-requests: read # to see which one closed an issue

jobs:
  tick:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - STEP
        env:
          GITHUB_TOKEN: ${{ github.token }}
          # If the default branch is protected, set this repository variable to memory-backlog/status.
          MEMORY_BACKLOG_STATUS_BRANCH: ${{ vars.MEMORY_BACKLOG_STATUS_BRANCH }}
