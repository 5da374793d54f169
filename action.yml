name: gate
description: Audit a change for scope creep, broken references and new cycles, and seal the result.
branding:
  icon: shield
  color: green

inputs:
  mode:
    description: >-
      `check` audits the event's change. `trusted`, on `workflow_run`, audits the pull request that
      started the other workflow, and posts a status and a comment. `seal`, on `push`, `schedule` or
      `workflow_dispatch`, audits each step that landed, and keeps the bundles in git notes.
    default: check
  strict:
    description: Warnings fail too.
    default: "false"
  all-specs:
    description: Also verify every open spec.
    default: "false"
  require-executor-report:
    description: Each spec of the change must come with an executor report.
    default: "false"
  since:
    description: >-
      In `check` mode, the branch or commit to compare with, for an event that names none. In `seal`
      mode, the tag or commit after which to seal all that this key has not.
    default: ""
  test-results:
    description: In `check` mode, JUnit XML that earlier steps wrote; a path or a glob on each line.
    default: ""
  coverage:
    description: In `check` mode, LCOV, Cobertura, JaCoCo or Go profiles; a path or a glob on each line.
    default: ""
  prove:
    description: In `check` mode, run the linked tests with and without the work. Never with a `signing-key`.
    default: "false"
  run-verify:
    description: In `check` mode, run the specs' `verify` commands. Never with a `signing-key`.
    default: "false"
  timeout:
    description: The seconds that `prove` gives each test file, and `run-verify` each command.
    default: "600"
  results-artifact:
    description: In `trusted` and `seal` mode, the artifact in which the pull request's job left its `folder`.
    default: gate
  signing-key:
    description: The text of an Ed25519 private key, or `none` for an unsigned bundle. An empty one is an error.
    default: none
  timestamp-url:
    description: An RFC 3161 authority to stamp the signature.
    default: ""
  override-label:
    description: In `trusted` and `seal` mode, the label with which a maintainer lets a pull request through.
    default: ""
  token:
    description: For fetching commits, and for GitHub's API.
    default: ${{ github.token }}
  working-directory:
    description: Where the repository is checked out.
    default: .
  output-directory:
    description: Where to write the results. The default is a new temporary folder.
    default: ""
  python:
    description: Python 3.11 or later. The default is the first one found on PATH.
    default: ""

outputs:
  verdict:
    description: "`held`, `drift` or `broken`; empty if gate could not run."
    value: ${{ steps.audit.outputs.verdict }}
  passed:
    description: "`true` or `false`, with `strict` and any override applied."
    value: ${{ steps.audit.outputs.passed }}
  folder:
    description: The folder that holds all the files below.
    value: ${{ steps.audit.outputs.folder }}
  bundle:
    description: The path of the bundle.
    value: ${{ steps.audit.outputs.bundle }}
  report:
    description: The path of the JSON report, in the canonical form whose digest the bundle holds.
    value: ${{ steps.audit.outputs.report }}
  predicate:
    description: The path of the bundle's predicate, for `actions/attest`.
    value: ${{ steps.audit.outputs.predicate }}
  sarif:
    description: The path of the SARIF log.
    value: ${{ steps.audit.outputs.sarif }}
  html:
    description: The path of the page for reviewers.
    value: ${{ steps.audit.outputs.html }}

runs:
  using: composite
  steps:
    # Python always runs with -I, so that it imports nothing from the audited checkout.
    - id: install
      name: Install gate
      shell: bash
      env:
        GATE_INPUT_PYTHON: ${{ inputs.python }}
      run: |
        candidates=(python3 python python3.14 python3.13 python3.12 python3.11)
        [ -z "$GATE_INPUT_PYTHON" ] || candidates=("$GATE_INPUT_PYTHON")
        found=
        for python in "${candidates[@]}"; do
          if "$python" -I -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            found=$python
            break
          fi
        done
        if [ -z "$found" ]; then
          echo "::error title=gate::gate needs Python 3.11 or later; add actions/setup-python first"
          exit 2
        fi
        home="$RUNNER_TEMP/gate-$$-$RANDOM"
        if ! "$found" -I -m venv "$home"; then
          echo "::error title=gate::this Python cannot make a virtual environment; install python3-venv"
          exit 2
        fi
        python="$home/bin/python"
        [ -e "$python" ] || python="$home/Scripts/python.exe"
        cd "$GITHUB_ACTION_PATH"
        "$python" -I -m pip install --quiet --disable-pip-version-check --constraint constraints.txt .
        echo "python=$python" >> "$GITHUB_OUTPUT"
    - id: audit
      name: Audit
      shell: bash
      env:
        GATE_PYTHON: ${{ steps.install.outputs.python }}
        GATE_INPUT_MODE: ${{ inputs.mode }}
        GATE_INPUT_STRICT: ${{ inputs.strict }}
        GATE_INPUT_ALL_SPECS: ${{ inputs.all-specs }}
        GATE_INPUT_REQUIRE_EXECUTOR_REPORT: ${{ inputs.require-executor-report }}
        GATE_INPUT_SINCE: ${{ inputs.since }}
        GATE_INPUT_TEST_RESULTS: ${{ inputs.test-results }}
        GATE_INPUT_COVERAGE: ${{ inputs.coverage }}
        GATE_INPUT_PROVE: ${{ inputs.prove }}
        GATE_INPUT_RUN_VERIFY: ${{ inputs.run-verify }}
        GATE_INPUT_TIMEOUT: ${{ inputs.timeout }}
        GATE_INPUT_RESULTS_ARTIFACT: ${{ inputs.results-artifact }}
        GATE_INPUT_TIMESTAMP_URL: ${{ inputs.timestamp-url }}
        GATE_INPUT_OVERRIDE_LABEL: ${{ inputs.override-label }}
        GATE_INPUT_TOKEN: ${{ inputs.token }}
        GATE_INPUT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
        GATE_INPUT_OUTPUT_DIRECTORY: ${{ inputs.output-directory }}
        GATE_SIGNING_KEY: ${{ inputs.signing-key }}
      run: '"$GATE_PYTHON" -I -m gate.integrations.action'
