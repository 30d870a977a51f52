- id: memory-backlog-check
  name: memory-backlog check
  description: Checks the mirrors, and the proof behind promoted rules.
  entry: memory-backlog check
  language: python
  # No file pattern would do: mirror_dir is a setting, and deleting any test can break a promoted rule's proof.
  pass_filenames: false
  always_run: true
