- id: gate-check
  name: gate
  description: Audit the staged change for scope creep, broken references and new cycles.
  entry: gate check --staged
  language: python
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"
  # A commit that only deletes files has no file names to pass, and must still be checked.
  always_run: true
  pass_filenames: false
  # A passing hook's output is hidden otherwise, warnings included.
  verbose: true
