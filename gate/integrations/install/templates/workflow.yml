# Audits each pull request. It needs no key, and works for forks.
name: gate

on:
  pull_request:
    # The last three matter only to gate-trusted.yml, which runs after this workflow.
    types: [opened, synchronize, reopened, edited, labeled, unlabeled]
  merge_group:

permissions: {}

concurrency:
  group: gate-${{ github.ref }}
  cancel-in-progress: true

jobs:
  audit:
    name: gate
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
      pull-requests: read # a queued pull request's branch name may choose its spec
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - id: gate
        uses: OWNER/gate@0000000000000000000000000000000000000000
      - if: ${{ !cancelled() && steps.gate.outputs.folder != '' }}
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: gate
          path: ${{ steps.gate.outputs.folder }}
