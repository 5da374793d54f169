# `always_run`: a commit that only deletes files has no file names, and must still be checked.
# `verbose`: a passing hook's output is hidden otherwise, warnings included.

- id: gate-check
  name: gate
  description: Audit the staged change for scope creep, broken references and new cycles.
  entry: gate hook check
  language: python
  stages: [pre-commit, pre-merge-commit]
  minimum_pre_commit_version: "3.2.0"
  always_run: true
  pass_filenames: false
  verbose: true

- id: gate-verify-spec
  name: gate verify-spec
  description: Verify changed specs against their task's baseline.
  entry: gate hook verify-spec
  language: python
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"
  files: (^|/)(\.gate/tasks|\.mastermind/tasks|\.kiro/specs|openspec/changes|specs/\d+-[^/]+)/
  pass_filenames: false
  verbose: true

- id: gate-push
  name: gate push
  description: Audit the commits that are being pushed.
  entry: gate hook push
  language: python
  stages: [pre-push]
  minimum_pre_commit_version: "3.2.0"
  always_run: true
  pass_filenames: false
  verbose: true
