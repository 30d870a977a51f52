# One tick a day for every repository of a GitHub App, spread over four jobs: see docs/deployment.md.
# Copy it to .github/workflows/ in any one repository, and fill in the address of your copy of memory-backlog.
name: memory-backlog shards

on:
  schedule:
    - cron: "17 6 * * *"
  workflow_dispatch:

permissions: {} # the App does all the work

concurrency: memory-backlog-shards

jobs:
  tick:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [0/4, 1/4, 2/4, 3/4]
    steps:
      - uses: OWNER/memory-backlog@COMMIT
        env:
          MEMORY_BACKLOG_REPO: "*" # not this repository alone, which is the default on Actions
          MEMORY_BACKLOG_SHARD: ${{ matrix.shard }}
          MEMORY_BACKLOG_APP_ID: ${{ vars.MEMORY_BACKLOG_APP_ID }}
          MEMORY_BACKLOG_APP_PRIVATE_KEY: ${{ secrets.MEMORY_BACKLOG_APP_PRIVATE_KEY }}
          MEMORY_BACKLOG_HEARTBEAT_URL: ${{ secrets[format('MEMORY_BACKLOG_HEARTBEAT_URL_{0}', strategy.job-index)] }}
