# The daemon: a tick at once, then one every interval. See docs/deployment.md.
name: memory-backlog

services:
  daemon:
    build: ..
    command: [daemon, --clone, --json]
    # A name with no value is passed on from your shell, if it is set there.
    environment:
      MEMORY_BACKLOG_TOKEN:
      MEMORY_BACKLOG_APP_ID:
      MEMORY_BACKLOG_APP_PRIVATE_KEY:
      MEMORY_BACKLOG_REPO:
      MEMORY_BACKLOG_API_URL:
      MEMORY_BACKLOG_GIT_URL:
      MEMORY_BACKLOG_PAUSE_FILE:
      MEMORY_BACKLOG_HEARTBEAT_URL:
      MEMORY_BACKLOG_SHARD:
      MEMORY_BACKLOG_TRACKER:
      MEMORY_BACKLOG_PUBLISH:
      MEMORY_BACKLOG_BRANCH:
      MEMORY_BACKLOG_STATUS_BRANCH:
      MEMORY_BACKLOG_MIRROR_DIR:
      MEMORY_BACKLOG_ENABLED:
      MEMORY_BACKLOG_INTERVAL:
      MEMORY_BACKLOG_MAX_ISSUES_PER_TICK:
      MEMORY_BACKLOG_MAX_OPEN_ISSUES:
      MEMORY_BACKLOG_MAX_STRIKES:
      MEMORY_BACKLOG_COOLDOWN:
      MEMORY_BACKLOG_AUTO_VERDICTS:
      MEMORY_BACKLOG_BOT_LOGINS:
      MEMORY_BACKLOG_ESCALATION_ASSIGNEES:
      MEMORY_BACKLOG_WRITE_DELAY:
      MEMORY_BACKLOG_TIMEOUT:
      MEMORY_BACKLOG_MAX_WAIT:
      MEMORY_BACKLOG_FIND_LABEL:
      MEMORY_BACKLOG_BACKLOG_LABEL:
      MEMORY_BACKLOG_STUCK_LABEL:
      MEMORY_BACKLOG_GIT_USER_NAME:
      MEMORY_BACKLOG_GIT_USER_EMAIL:
      MEMORY_BACKLOG_STALE_AFTER:
    restart: unless-stopped
    stop_grace_period: 2m # to finish the current write, commit and push
    init: true # reaps the helpers of a git that was ended for taking too long
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    mem_limit: 512m
