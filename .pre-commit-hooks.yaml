- id: predictor
  name: spelling
  description: Report likely spelling errors in prose, comments and docstrings.
  entry: predictor check --no-profile --quiet --
  language: python
  types: [text]
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
  require_serial: true  # one run learns the project once, and reports each name once

- id: predictor-fix
  name: spelling, with fixes
  description: Make the safe fixes, and report the other likely errors.
  entry: predictor check --no-profile --fix --quiet --
  language: python
  types: [text]
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
  require_serial: true

- id: predictor-commit-message
  name: spelling of the commit message
  description: Report likely spelling errors in the commit message.
  entry: predictor check --format commit --quiet --
  language: python
  stages: [commit-msg]
