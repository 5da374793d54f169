"""The report as JSON; see `schemas/report.schema.json`."""

import json

from gate.model import Report


def render(report: Report, *, strict: bool) -> str:
    return json.dumps(report.to_dict(), indent=2) + "\n"
