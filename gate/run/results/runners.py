"""Each language's `runners.toml`: how its runners name a test, and how to start them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import field
from functools import cache
from typing import Literal

from gate.run.results.cases import Case
from gate.support.records import record
from gate.syntax import registry


@record
class Dialect:
    """One way of naming a test in results."""

    # For the suite, the class name and the name, with a tab between them. Its groups are `file`,
    # `scope`, `name`, `part` (a subtest), and `caller` (the function that runs a suite's method).
    case: str
    # What says where the test is: a dotted path; a file and titles; a namespace and classes; the
    # names alone; or a compiled binary.
    place: Literal["path", "titles", "namespace", "name", "binary"]
    unloaded: bool = False  # the case stands for a file or a binary that did not load
    repeats: bool = False  # a retry is written as one more case
    also: bool = False  # later rows are tried as well

    def read(self, case: Case) -> dict[str, str] | None:
        parts = (" ".join(part.split()) for part in (case.suite, case.classname, case.name))
        found = re.fullmatch(self.case, "\t".join(parts))
        return found.groupdict("") if found else None


@record
class Command:
    """How to find that a project uses a runner, and to run some of its tests."""

    programs: Sequence[str]  # each is looked for from the project's folder upwards; then, on PATH
    arguments: str  # with `{results}`, `{tests}` and `{binary}`
    signs: Mapping[str, str]  # globs for a file in the project's folder, and patterns for its text
    writes: Literal["junit", "jest", "go", "libtest"] = "junit"
    selects: str = ""  # in place of the language's
    selects_method: str = ""
    joiner: str = ""
    needs_no_sign: bool = False  # the repository's root will do


@record
class Runners:
    """What gate knows of one language's test runners."""

    dialects: Sequence[Dialect] = ()
    commands: Sequence[Command] = ()
    # One test in `{tests}`, from `{file}`, `{folder}`, `{stem}`, `{class}`, `{name}` and `{path}`,
    # which is its lexical name with `::`.
    selects: str = "{file}"
    joiner: str = ""  # between the tests, where they must be one word
    noise: str = "(?!)"  # lines of a failure that say nothing
    cause: str = "(?!)"  # a traceback's line, whose group says what went wrong
    lacks: str = "(?!)"  # in an error on loading, the name that was not found
    errors_are_set_up: bool = False  # an `<error>` comes from a fixture, never from the test's body
    settings: Sequence[str] = ()  # names of files that say how tests are built and run
    # Names of what git ignores, and a copy needs: to link; to link by package; and to copy.
    linked: Sequence[str] = ()
    package_folders: Sequence[str] = ()
    copied: Sequence[str] = ()
    import_folders: Sequence[str] = ()  # below a project's own; `GATE_IMPORTS` lists them
    searched_first: Mapping[str, str] = field(default_factory=dict)  # variables that list folders
    environment: Mapping[str, str] = field(default_factory=dict)  # with `{scratch}` and `{gate}`


@cache
def runners_of(family: str) -> Runners:
    if not (data := registry.optional_table(family, "runners.toml")):
        return Runners()
    dialects = [Dialect(**row) for row in data.pop("dialect", ())]
    commands = [Command(**row) for row in data.pop("command", ())]
    return Runners(dialects, commands, **data)
