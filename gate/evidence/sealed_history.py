"""A change's history as a bundle keeps it, so that a replay outlives the commits."""

from collections.abc import Callable
from typing import Any

from gate.audit.comparison import Comparison
from gate.model import Report
from gate.specs.history import History, SpecLine
from gate.specs.spec import Document
from gate.support.disclosure import masked
from gate.support.text import from_bytes, to_bytes


def written(comparison: Comparison, report: Report) -> dict[str, Any]:
    """An early version of a spec is kept only where the result rests on it."""
    history = comparison.history
    needed = {finding.path for finding in report.findings if finding.rule == "spec-amended"}
    # Where the base has a copy, that would stand in for one that is left out.
    entries = (*comparison.chosen, *comparison.bystanders)
    needed.update(e.spec.path for e in entries if e.source == "history" or e.earlier)
    return {
        "spec_lines": [
            {"name": masked(line.name), "source": line.source, "certain": line.is_certain}
            for line in history.lines
        ],
        "originals": [
            {
                "spec": path,
                "documents": [{"path": p, "text": masked(from_bytes(data))} for p, data in files],
            }
            for path, files in sorted(history.originals.items())
            if path in needed
        ],
        "latecomers": history.latecomers,
        "stacked": history.is_stacked,
        "cut": history.is_cut,
    }


def read(data: dict[str, Any], path_of: Callable[[str], str]) -> History:
    """`data` has passed the statement's schema."""
    return History(
        tuple(SpecLine(row["name"], row["source"], row["certain"]) for row in data["spec_lines"]),
        {
            path_of(row["spec"]): tuple(
                Document(path_of(each["path"]), to_bytes(each["text"])) for each in row["documents"]
            )
            for row in data["originals"]
        },
        tuple(map(path_of, data["latecomers"])),
        data["stacked"],
        data["cut"],
    )
