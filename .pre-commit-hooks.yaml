- id: ouro-task-lint
  name: ouro-task-lint
  description: Stop a commit that breaks a task board.
  language: node
  entry: ouro-task-lint --staged
  # It reads the index itself, and a commit that only deletes a card gives the framework no file to match.
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit]
  minimum_pre_commit_version: 3.2.0
