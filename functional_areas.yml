# Every loop, port and module is in exactly one area. tests/architecture/test_functional_area_coverage.py holds that.
# A module that ends in `.*` stands for a package and all that is in it.
areas:
  mirrors:
    label: Mirrors
    description: The mirror file format, read as people write it and edited in place.
    loops: []
    ports: []
    modules:
      - memory_backlog.mirror.*
    related_adrs: [ADR-0002]

  redaction:
    label: Redaction
    description: Finding and replacing credentials, emails, home folders and session ids.
    loops: []
    ports: []
    modules:
      - memory_backlog.redaction.*
    related_adrs: [ADR-0003]

  capture:
    label: Capture
    description: From corrections to mirrors, whichever agent or person they come from.
    loops: []
    ports: []
    modules:
      - memory_backlog.capture.*
    related_adrs: [ADR-0003]

  agents:
    label: Agents
    description: The mirror hook and the guard hook, and each agent's events, settings, memories and transcripts.
    loops: []
    ports: []
    modules:
      - memory_backlog.agents.*
      - memory_backlog.hook.*
      - memory_backlog.install.*
      - memory_backlog.memories.*
      - memory_backlog.replay.*
    related_adrs: []

  guards:
    label: Guards
    description: Guard files and recipes, matching them, and the shell scanner that finds commands for them.
    loops: []
    ports: [Exempting, Steps]
    modules:
      - memory_backlog.guards.*
    related_adrs: [ADR-0004]

  loop:
    label: The loop
    description: Deciding what each entry needs and doing it, in one repository or many, once or on a schedule.
    loops: [MemoryBacklogLoop]
    ports: []
    modules:
      - memory_backlog.doctor
      - memory_backlog.loop.*
      - memory_backlog.planning.*
      - memory_backlog.workspace
    related_adrs: [ADR-0001]

  trackers:
    label: Trackers
    description: Where issues are kept, on GitHub or in files.
    loops: []
    ports: [Host, Tracker]
    modules:
      - memory_backlog.trackers.*
    related_adrs: [ADR-0001]

  git:
    label: Git
    description: Comparing a checkout with its remote, and committing and pushing status changes.
    loops: []
    ports: []
    modules:
      - memory_backlog.git.*
      - memory_backlog.sync.*
    related_adrs: []

  review:
    label: Review
    description: The check of a change against guards and redaction, and the proof behind a verdict.
    loops: []
    ports: []
    modules:
      - memory_backlog.check.*
      - memory_backlog.proof.*
    related_adrs: []

  backlog:
    label: The backlog
    description: Levels, verdicts, instructions and triage, and suggestions for how to hold a rule.
    loops: []
    ports: []
    modules:
      - memory_backlog.asking.*
      - memory_backlog.audit.*
      - memory_backlog.backlog.*
      - memory_backlog.drafts.*
      - memory_backlog.suggestion.*
    related_adrs: []

  interface:
    label: Interface
    description: The command line, the public API, settings and logs.
    loops: []
    ports: []
    modules:
      - memory_backlog
      - memory_backlog.__main__
      - memory_backlog.cli.*
      - memory_backlog.config.*
      - memory_backlog.logs
    related_adrs: []

  foundations:
    label: Foundations
    description: Errors, safe files and links, deadlines and retries, Markdown, and text that is safe to print.
    loops: []
    ports: []
    modules:
      - memory_backlog.ask_git
      - memory_backlog.errors
      - memory_backlog.patterns
      - memory_backlog.files
      - memory_backlog.instruction_files
      - memory_backlog.links
      - memory_backlog.markdown
      - memory_backlog.progress
      - memory_backlog.retry
      - memory_backlog.terminal
      - memory_backlog.user_folders
    related_adrs: []
