- id: memory-backlog-check
  name: memory-backlog check
  description: Holds what is staged against the guards, and checks the mirrors and the proof that it touches.
  entry: memory-backlog check --staged
  language: python
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0 # the first that calls this stage pre-commit
  # No file pattern would do: a guard can be about any file, and deleting any test can break a promoted rule's proof.
  pass_filenames: false
  always_run: true

- id: memory-backlog-message
  name: memory-backlog check of the message
  description: Holds the commit message against the guards.
  entry: memory-backlog check --message
  language: python
  stages: [commit-msg]
