"""Each format's criteria, with their ids, lines and texts."""

from textwrap import dedent

import pytest

from gate.git.repository import Repository
from gate.specs import homes
from tests.harness.repo import SPEC


def read(repo, files):
    repo.load(("main", {path: dedent(text).lstrip("\n") for path, text in files.items()}))
    with Repository(repo.path) as repository:
        return homes.read(repository.commit(repository.head), next(iter(files)))


def rows(spec):
    return [(each.id, each.line, each.text) for each in spec.criteria]


@pytest.mark.parametrize("path", [SPEC, "notes/plan.md"])
def test_items_go_by_label_or_position(repo, path):
    text = """
        ## Goals
        - Not one.
        ## 2. Acceptance Criteria
        All of these hold:

        - [x] S3 uploads are
          retried. <!-- why -->
          - Twice.
        - **REQ-7**: Refused: `test_it`.
        - AC4: Reads well. (manual: wording)
        - The fourth.
        - TODO: more
        ### Later
        1. AC9 Under a subheading.
        ## Risks
        - Not one.
        """
    assert rows(read(repo, {path: text})) == [
        ("AC1", 6, "S3 uploads are retried. Twice."),
        ("REQ-7", 9, "Refused: `test_it`."),
        ("AC4", 10, "Reads well. (manual: wording)"),
        ("AC5", 11, "The fourth."),
        ("AC9", 14, "Under a subheading."),
    ]


@pytest.mark.parametrize(
    "section, expected",
    [
        ("## Acceptance Criteria\nIt works\nwell.\n", [("AC1", 2, "It works well.")]),
        ("**Acceptance criteria:** It works.\n", [("AC1", 1, "It works.")]),
        ("## Acceptance Criteria\n| Id | What |\n|-|-|\n| A1 | Works |\n", [("A1", 4, "Works")]),
        ("## Goals\nNone.\n", []),
    ],
)
def test_without_a_list(repo, section, expected):
    assert rows(read(repo, {SPEC: section})) == expected


def test_mastermind(repo):
    text = """
        ---
        verify:
          - {cmd: pytest, run: {id: unit, argv: [pytest]}}
          - cmd: mypy
        acceptance:
          - id: recovery
            statement: An old token is refused.
            checks: [unit]
        ---
        ## Acceptance Criteria
        - Said again.
        """
    spec = read(repo, {".mastermind/tasks/001-a/spec.md": text})
    assert rows(spec) == [("recovery", 6, "An old token is refused.")]
    assert (spec.criteria[0].checks, spec.checks) == (("unit",), (("unit", "pytest"),))


def test_spec_kit(repo):
    text = """
        ### Functional Requirements
        - Fees
          - **FR-001**: It MUST round.
          - **FR-002a:** It MUST
            refuse.

        **FR-003**: It MUST log.
        ### Success Criteria
        - **SC-001**: Fast.
        - FR-001 is covered.
        """
    files = {"specs/001-a/spec.md": text, "specs/001-a/tasks.md": "- FR-009 is elsewhere"}
    assert rows(read(repo, files)) == [
        ("FR-001", 3, "It MUST round."),
        ("FR-002a", 4, "It MUST refuse."),
        ("FR-003", 7, "It MUST log."),
    ]


def test_kiro(repo):
    requirements = """
        ### Requirement 1
        **User Story:** As a clerk, I want fees.
        #### Acceptance Criteria
        1. WHEN far THEN it SHALL triple
        1. WHEN near THEN it SHALL double
        ### Requirement 4: Labels
        #### Acceptance Criteria
        1. It SHALL shout
        """
    bugfix = """
        ### Current Behavior (Defect)
        5.1 WHEN empty THEN it crashes
        ### Expected Behavior (Correct)
        6.1 WHEN empty THEN it SHALL refuse
        6.2 WHEN huge THEN it SHALL refuse
        """
    files = {".kiro/specs/a/requirements.md": requirements, ".kiro/specs/a/bugfix.md": bugfix}
    found = [row[:2] for row in rows(read(repo, files))]
    assert found == [("1.1", 4), ("1.2", 5), ("4.1", 8), ("6.1", 4), ("6.2", 5)]


def test_openspec(repo):
    delta = """
        ## ADDED Requirements
        ### Requirement: Fees
        It SHALL charge.
        #### Scenario: Far parcel
        - **WHEN** far
        - **THEN** triple
        ## REMOVED Requirements
        ### Requirement: Old
        #### Scenario: Gone
        - **WHEN** never
        """
    path = "openspec/changes/a/specs/fees/spec.md"
    spec = read(repo, {"openspec/changes/a/proposal.md": "# Fees", path: delta})
    assert rows(spec) == [("Far parcel", 4, "**WHEN** far **THEN** triple")]
    assert spec.criteria[0].document == path
