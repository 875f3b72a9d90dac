- id: predictor
  name: spelling
  description: Report likely spelling errors in prose, comments and docstrings.
  entry: predictor check --no-profile --skip-unknown
  language: python
  types: [text]
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
  require_serial: true  # one run sees all the files, and so which words are the project's own

- id: predictor-fix
  name: spelling, with fixes
  description: Make the safe fixes, and report the other likely errors.
  entry: predictor check --no-profile --skip-unknown --fix
  language: python
  types: [text]
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
  require_serial: true

- id: predictor-commit-message
  name: spelling of the commit message
  description: Report likely spelling errors in the commit message.
  entry: predictor check --format commit
  language: python
  stages: [commit-msg]
