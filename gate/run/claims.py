"""What a pull request's job says that it ran, for the jobs that hold a key and run nothing."""

from dataclasses import replace
from typing import Any

from gate.evidence import statement
from gate.evidence.envelope import conform, strict_json
from gate.model import Observation, Observed, Outcome, plain
from gate.support.disclosure import masked_data
from gate.support.records import record
from gate.support.text import as_json

ENDING = ".results.json"


@record
class Claims:
    """Results that nobody here saw, and the commit and tree that they are said to be of."""

    commit: str | None
    tree: str
    commands: tuple[Observation, ...]
    observed: Observed


def written(outcome: Outcome) -> bytes:
    """Only what this job ran or read is handed on."""
    head = outcome.report.head
    document = {
        "commit": head.commit,
        "tree": head.tree,
        "observations": [each for each in outcome.observations if each.source == "observed"],
        "observed": outcome.observed or Observed(head.tree),
    }
    return as_json(plain(document)).encode()


def parse(data: bytes) -> Claims:
    """Whatever source the file gives its results, they are claims here."""
    document: Any = strict_json(data, "the results")
    conform("results", document, "the results")
    conform("observed", document["observed"], "the results")
    document = masked_data(document)
    tree, observed = document["tree"].strip(), statement.observed(document["observed"])
    commands = (
        Observation(row["command"], "claimed", row["passed"], row.get("exit_code"), tree)
        for row in document["observations"]
    )
    criteria = tuple(replace(each, source="claimed") for each in observed.criteria)
    coverage = observed.coverage and replace(observed.coverage, source="claimed")
    commit = document["commit"] and document["commit"].strip()
    return Claims(commit, tree, tuple(commands), Observed(tree, criteria, coverage))
