"""What a language's own tools say about a checkout.

Each `LANGUAGE.py` here has `def truth(checkout: Path) -> Truth`, and uses nothing of gate's.
Paths are relative to the checkout, and lines count from 1.
"""

import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple


class Call(NamedTuple):
    path: str
    line: int
    target_path: str
    target_line: int  # any line of the declaration
    target_name: str  # without its owner; a constructor may go by the name of its class


class Site(NamedTuple):
    path: str
    line: int
    name: str = ""  # what is called there; empty for every call on the line


@dataclass
class Truth:
    tools: str
    files: set[str]  # those analysed: only edges between them are scored
    imports: set[tuple[str, str]]
    calls: set[Call] | None = None  # None where the tool reports none
    # Where the tool has no answer, gate's edges are counted apart.
    unresolved: set[Site] = field(default_factory=set)
    unresolved_imports: set[tuple[str, str]] = field(default_factory=set)

    def save(self, file: Path) -> None:
        file.write_text(json.dumps(vars(self), default=sorted))

    @classmethod
    def load(cls, file: Path) -> "Truth":
        stored = json.loads(file.read_text())
        return cls(
            stored["tools"],
            set(stored["files"]),
            {(source, target) for source, target in stored["imports"]},
            None if stored["calls"] is None else {Call(*row) for row in stored["calls"]},
            {Site(*row) for row in stored["unresolved"]},
            {(source, target) for source, target in stored["unresolved_imports"]},
        )

    def read_rows(self, rows: Iterable[str]) -> None:
        """Take in a helper program's output: a kind of row, then its fields, between tabs."""
        for row in rows:
            match row.split("\t"):
                case ["file", path]:
                    self.files.add(path)
                case ["import", path, target]:
                    self.imports.add((path, target))
                case ["unresolved-import", path, target]:
                    self.unresolved_imports.add((path, target))
                case ["call", path, line, target, at, name] if self.calls is not None:
                    self.calls.add(Call(path, int(line), target, int(at), name))
                case ["unresolved", path, line, name]:
                    self.unresolved.add(Site(path, int(line), name))
                case _:
                    raise ValueError(f"not a row: {row!r}")


def output(*command: str | Path, cwd: Path, given: str = "") -> str:
    """What a tool prints. Its complaints go to the terminal, and its failure is ours."""
    return subprocess.run(
        command, cwd=cwd, input=given, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def tracked(checkout: Path, *endings: str) -> list[str]:
    paths = output("git", "ls-files", "-z", cwd=checkout).split("\0")
    return [path for path in paths if path.endswith(endings) and (checkout / path).is_file()]


@contextmanager
def copied(checkout: Path) -> Iterator[Path]:
    """The tracked files in a throwaway folder, for tools that write where they read."""
    with tempfile.TemporaryDirectory(prefix="gate-oracle-") as folder:
        copy = Path(folder).resolve()
        for path in tracked(checkout, ""):
            (copy / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(checkout / path, copy / path)
        yield copy
