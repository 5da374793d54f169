# The check that a pull request cannot edit. GitHub runs this file as the default branch has it.
# It takes no verdict from gate.yml, only test results, which it marks as claimed. It never checks
# out or runs the pull request.
#
# Put GATE_SIGNING_KEY in an environment named `gate` that only the default branch may use, and
# require the status `gate/trusted (BRANCH)` on each protected branch.
name: gate-trusted

on: # zizmor: ignore[dangerous-triggers] the pull request is read only as git objects
  workflow_run:
    workflows: [gate]
    types: [completed]

permissions: {}

concurrency:
  group: gate-trusted-${{ github.event.workflow_run.head_repository.id }}-${{ github.event.workflow_run.head_branch }}

jobs:
  audit:
    name: Audit, sign and report
    if: contains(fromJSON('["pull_request", "merge_group"]'), github.event.workflow_run.event)
    runs-on: ubuntu-latest
    timeout-minutes: 20
    environment: gate
    permissions:
      actions: read # for the test results, and to tell which commit an override label was given for
      attestations: write # to attest
      contents: read
      id-token: write # to attest
      pull-requests: write # the comment
      statuses: write # the required status
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - id: gate
        uses: OWNER/gate@0000000000000000000000000000000000000000
        with:
          mode: trusted
          signing-key: ${{ secrets.GATE_SIGNING_KEY }}
          # Without a stamp, a signature stops counting once its key expires or is revoked.
          timestamp-url: https://timestamp.sigstore.dev/api/v1/timestamp
          override-label: gate-override
      - if: steps.gate.outputs.folder != ''
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: gate
          path: ${{ steps.gate.outputs.folder }}
      # Private repositories can attest only on GitHub Enterprise Cloud; there, drop the second test.
      - if: steps.gate.outputs.folder != '' && !github.event.repository.private
        uses: actions/attest@1e69f48acb82d1966a394da916b4c1698aa569d6 # v4.2.2
        with:
          subject-path: ${{ steps.gate.outputs.report }}
          predicate-type: urn:gate:audit:v1
          predicate-path: ${{ steps.gate.outputs.predicate }}
