"""The report as JSON; see `schemas/report.schema.json`."""

from gate.model import Outcome, plain
from gate.support.text import as_json


def render(outcome: Outcome) -> str:
    observed = {"observed": plain(outcome.observed)} if outcome.observed else {}
    return as_json(outcome.report.to_dict() | observed)
