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

permissions: {}

jobs:
  seal:
    name: Seal what landed
    runs-on: ubuntu-latest
    timeout-minutes: 30
    environment: gate
    permissions:
      actions: read # to carry each pull request's test results
      contents: write # to push refs/notes/gate
      pull-requests: read # to find each commit's pull request
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: OWNER/gate@0000000000000000000000000000000000000000
        with:
          mode: seal
          signing-key: ${{ secrets.GATE_SIGNING_KEY }}
