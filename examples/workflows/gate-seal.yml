# Seals each step that lands on the default branch, under its pull request's specs, and keeps the
# bundles in git notes. A pull request's own bundle may not serve: the branch moves on, and squashed
# commits vanish.
#
# There is no `concurrency` group, since GitHub drops all but the latest waiting run in one. Jobs that
# store their notes at the same time lose nothing.
name: gate-seal

on:
  push:
    branches: [main]
  # A push made with a workflow's own token starts no workflow. Each run seals what others missed.
  schedule:
    - cron: "23 4 * * *"
  workflow_dispatch:
    inputs:
      since:
        description: A tag or commit, after which to seal all that this key has not
        required: false

permissions: {}

jobs:
  seal:
    name: Seal what landed
    runs-on: ubuntu-latest
    timeout-minutes: 30
    environment: gate
    permissions:
      actions: read # for test results, and to tell which commit an override label was given for
      contents: write # to push refs/notes/gate
      pull-requests: read # for each commit's pull request, and its approvals
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - id: gate
        uses: OWNER/gate@0000000000000000000000000000000000000000
        with:
          mode: seal
          signing-key: ${{ secrets.GATE_SIGNING_KEY }}
          # Without a stamp, a signature stops counting once its key expires or is revoked.
          timestamp-url: https://timestamp.sigstore.dev/api/v1/timestamp
          override-label: gate-override
          since: ${{ inputs.since }}
