"""The command that runs the linked tests of one file."""

import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from gate.graph.evaluator import Binary
from gate.graph.graph import Graph
from gate.model import SymbolId
from gate.run.results.runners import Command, runners_of
from gate.support import paths, shell
from gate.support.errors import GateError

_PLACEHOLDER = re.compile(r"""(["']?)\{(results|tests|binary)\}\1""")


class Step(NamedTuple):
    """One run of a test runner. A file has its own, so that one that cannot load stops no other."""

    path: str
    tests: Sequence[SymbolId]
    folder: str  # where it is run
    template: str
    selectors: Sequence[str]
    writes: str
    binary: Binary | None

    def line(self, results: str) -> str:
        options = self.binary.options if self.binary else ()
        words = {"results": [results], "tests": self.selectors, "binary": options}
        return _PLACEHOLDER.sub(lambda found: _quoted(words[found[2]]), self.template)


class Planner:
    """Finds each test file's project and runner, unless the policy has a `test_command`."""

    def __init__(self, graph: Graph, checkout: str, test_command: str | None) -> None:
        self._graph, self._checkout, self._test_command = graph, checkout, test_command

    def step(self, path: str, tests: Sequence[SymbolId]) -> Step:
        runners = runners_of(self._graph.language(path).family)
        if self._test_command:
            selectors = _selectors(tests, "", runners.selects, runners.selects, runners.joiner)
            return Step(path, tests, "", self._test_command, selectors, "junit", None)
        found = self.project(path)
        binary = next(iter(self._graph.names.of(path).test_binaries(path)), None)
        if found is None or ("{binary}" in found[1].arguments and binary is None):
            raise GateError(
                f"--prove knows no command that runs {path}; set `test_command` in the config"
            )
        folder, command = found
        selects = command.selects or runners.selects
        selectors = _selectors(
            tests, folder, selects, command.selects_method or selects, command.joiner
        )
        template = f"{_quoted([self._program(folder, command, path)])} {command.arguments}"
        return Step(path, tests, folder, template, selectors, command.writes, binary)

    def project(self, path: str) -> tuple[str, Command] | None:
        """The nearest folder that shows which runner it uses."""
        snapshot = self._graph.snapshot
        commands = runners_of(self._graph.language(path).family).commands
        for folder in paths.ancestors(path):
            files = [paths.basename(name) for name in snapshot.entries.children(folder)[0]]
            for command in commands:
                if any(
                    re.search(pattern, snapshot.text(paths.child(folder, name)) or "")
                    for sign, pattern in command.signs.items()
                    for name in files
                    if fnmatchcase(name, sign)
                ):
                    return folder, command
        return next((("", command) for command in commands if command.needs_no_sign), None)

    def _program(self, folder: str, command: Command, path: str) -> str:
        for outer in paths.ancestors(paths.child(folder, "-")):
            for name in (each for each in command.programs if "/" in each):
                if found := shutil.which(os.path.join(self._checkout, outer, name)):
                    return found
        if found := shutil.which(command.programs[-1]):
            return os.path.abspath(found)
        raise GateError(
            f"--prove needs `{command.programs[-1]}` to run {path}, and it is not installed; "
            "install it, or set `test_command` in the config"
        )


def _selectors(
    tests: Sequence[SymbolId], folder: str, of_function: str, of_method: str, joiner: str
) -> list[str]:
    found = []
    for path, name in tests:
        file, (*outer, leaf) = path.removeprefix(folder).lstrip("/"), name.split(".")
        values = {
            "file": shell.operand(file),
            "folder": paths.parent(file),
            "stem": paths.stem(file),
            "class": "".join(outer[-1:]),
            "name": leaf,
            "path": "::".join((*outer, leaf)),
        }
        found.append((of_method if outer else of_function).format_map(values))
    found = list(dict.fromkeys(found))
    return [joiner.join(found)] if joiner else found


def _quoted(words: Sequence[str]) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
