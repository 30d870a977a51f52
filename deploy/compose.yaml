# The daemon: a tick at once, then one every interval. See docs/deployment.md.
name: memory-backlog

services:
  daemon:
    build: ..
    command: [daemon, --clone, --json]
    # A name with no value is passed on from your shell, if it is set there.
    environment:
      MEMORY_BACKLOG_REPO:
      MEMORY_BACKLOG_TOKEN:
      MEMORY_BACKLOG_APP_ID:
      MEMORY_BACKLOG_APP_PRIVATE_KEY:
      MEMORY_BACKLOG_API_URL:
      MEMORY_BACKLOG_INTERVAL:
      MEMORY_BACKLOG_STATUS_BRANCH:
    restart: unless-stopped
    stop_grace_period: 2m # to finish the current write, commit and push
    init: true # reaps the helpers of a git that was ended for taking too long
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    mem_limit: 512m
