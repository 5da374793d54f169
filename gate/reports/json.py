"""The report as JSON; see `schemas/report.schema.json`."""

from gate.model import Outcome
from gate.support.text import as_json


def render(outcome: Outcome) -> str:
    return as_json(outcome.report.to_dict())
