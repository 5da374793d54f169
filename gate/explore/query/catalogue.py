"""Every question: its MCP tool, its command, and the module whose function has the tool's name."""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from gate.explore.query.asking import Answer


class Question(NamedTuple):
    """One row of the table of questions."""

    tool: str
    command: str | None  # one outside `query` must be in `cli/commands.py` too
    module: str
    writes: bool = False
    is_quick: bool = False  # it reads the graph alone, which keeps what it works out
    reads_related: bool = False  # its command takes `--related`; its tool takes no such path
    takes_dashes: bool = False  # `--force` and `-v` are words that people search their record for

    def load(self) -> Callable[..., Answer]:
        function: Callable[..., Answer] = getattr(
            import_module(f"gate.explore.query.{self.module}"), self.tool
        )
        return function


QUESTIONS = (
    Question("search", "query search", "search"),
    Question("symbol", "query symbol", "symbols"),
    Question("outline", "query outline", "symbols"),
    Question("callers", "query callers", "calls", is_quick=True),
    Question("callees", "query callees", "calls", is_quick=True),
    Question("neighbors", "query neighbors", "calls", is_quick=True),
    Question("chain", "query chain", "transitive"),
    Question("impact", "query impact", "transitive"),
    Question("imports", "query imports", "modules"),
    Question("imported_by", "query imported-by", "modules"),
    Question("dependencies", "query dependencies", "modules"),
    Question("dependents", "query dependents", "modules"),
    Question("cycles", "query cycles", "cycles"),
    Question("files", "query files", "inventory"),
    Question("recent", "query recent", "inventory"),
    Question("unreferenced", "query unreferenced", "surface"),
    Question("api_surface", "query api-surface", "surface"),
    Question("centrality", "query centrality", "surface"),
    Question("change_class", "query change-class", "changes"),
    Question("changed_since", "query changed-since", "changes"),
    Question("consumers", "query consumers", "outside", reads_related=True),
    Question("providers", "query providers", "outside", reads_related=True),
    Question("resources", "query resources", "resources"),
    Question("labels", "query labels", "labels"),
    Question("change_impact", "impact", "blast", reads_related=True),
    Question("project_map", "map", "overview"),
    Question("status", "status", "state"),
    Question("check", None, "state"),
    Question("verify_spec", None, "state"),
    Question("scratchpad_read", "query notes", "scratchpad"),
    Question("scratchpad_append", "note", "scratchpad", writes=True),
    Question("co_changed", "query co-changed", "past"),
    Question("owners", "query owners", "past"),
    Question("why", "why", "why", takes_dashes=True),
    Question("history", "history", "documents", takes_dashes=True),
    Question("profile", None, "profile"),  # its command, which can write, is `cli/profile.py`
)
BY_COMMAND = {question.command: question for question in QUESTIONS if question.command}
