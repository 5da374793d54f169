"""Runs each linked test on the head, and then on the baseline with the head's test code."""

import glob
import os
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from gate.audit.diff.symbols import Diff
from gate.audit.testing.suite import Suite
from gate.git.repository import Repository
from gate.model import LinkedResult, SymbolId, symbol_id
from gate.run import commands
from gate.run.proof import streams
from gate.run.proof.copy import Copier
from gate.run.proof.missing import Missing
from gate.run.proof.plan import Planner, Step
from gate.run.results import files, junit
from gate.run.results.cases import Case
from gate.run.results.matching import Fared, Matcher, gist
from gate.run.results.runners import runners_of
from gate.support import limits
from gate.support.errors import GateError
from gate.support.text import counted
from gate.syntax import registry

_LINES_SHOWN = 15
# They would lead a test's own git commands to the audited repository.
_GIT_PLACES = (
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_COMMON_DIR",
)


class Ran(NamedTuple):
    """What one run of a test runner left."""

    cases: Sequence[Case]
    status: int | None  # None if time ran out
    output: str


class Prover:
    """Shows which tests pass with a task's work and fail without it."""

    def __init__(
        self,
        repository: Repository,
        task: Diff,
        suite: Suite,
        test_command: str | None,
        seconds: float,
        tell: Callable[[str], None],
    ) -> None:
        self._repository, self._task, self._suite = repository, task, suite
        self._planner = Planner(task.head, repository.root, test_command)
        self._seconds, self._tell = seconds, tell
        self._missing = Missing(task)

    def prove(self, tests: Collection[SymbolId]) -> dict[SymbolId, LinkedResult]:
        by_file = defaultdict(list)
        for test in sorted(tests):
            by_file[test.path].append(test)
        steps = [self._planner.step(path, own) for path, own in by_file.items()]
        runners = [runners_of(family) for family in sorted(set(map(self._family, by_file)))]
        copier = Copier(self._repository, self._task, runners)
        results: dict[SymbolId, LinkedResult] = {}
        with commands.ending_as_interrupt(), _Scratch(self._repository.root) as scratch:
            for test, fared in self._on(copier.write_head, "with the work", steps, scratch):
                results[test] = LinkedResult(symbol_id(*test), fared.status, fared.message)
            steps = [s for s in steps if any(results[t].status == "passed" for t in s.tests)]
            for test, fared in self._on(copier.write_baseline, "without it", steps, scratch):
                if results[test].status == "passed":
                    results[test] = self._with_baseline(test, results[test], fared)
        return results

    def _with_baseline(self, test: SymbolId, result: LinkedResult, fared: Fared) -> LinkedResult:
        if fared.load_error is not None:
            if name := self._missing.used_by(test, fared.load_error):
                words = f"does not load without the work, since it uses `{name}`"
                return replace(result, baseline="not-loaded", message=words)
            words = "does not load without the work, but itself uses nothing that is missing"
            return replace(result, baseline="not-run", message=words)
        if fared.status == "failed":
            return replace(result, baseline="failed")
        if fared.status == "passed":
            return replace(result, baseline="passed")
        words = "is skipped" if fared.status == "skipped" else fared.message
        return replace(result, baseline="not-run", message=f"{words}, without the work")

    def _on(
        self, write: Callable[[str], None], side: str, steps: Sequence[Step], scratch: "_Scratch"
    ) -> Iterator[tuple[SymbolId, Fared]]:
        if steps:
            scratch.fill(write)
        for number, step in enumerate(steps, 1):
            tests = counted(len(step.tests), "test")
            self._tell(f"proving, {side} ({number} of {len(steps)}): {tests} of {step.path}")
            ran = self._run(step, scratch)
            matcher = Matcher(self._suite, ran.cases, [step.path])
            found = {test: self._fared(test, matcher, ran) for test in step.tests}
            if side == "with the work" and any(f.status != "passed" for f in found.values()):
                for line in ran.output.strip().split("\n")[-_LINES_SHOWN:]:
                    self._tell(f"| {line[:300]}")
            yield from found.items()

    def _fared(self, test: SymbolId, matcher: Matcher, ran: Ran) -> Fared:
        if ran.status is None:
            return Fared("missing", f"ran out of time after {self._seconds:g} s")
        fared = matcher.fared(test)
        if fared.status != "missing" or fared.load_error is not None:
            return fared
        if ran.status and not ran.cases:  # nothing was built, or the runner did not start
            words = gist(ran.output, self._family(test.path))
            cause = f"exited with {ran.status}{f': {words}' if words else ''}"
            return Fared(
                "missing", f"did not run in the copy, where its runner {cause}", ran.output
            )
        is_new = test.path not in self._task.base.snapshot.entries
        if is_new and self._task.head.language(test.path).testing.is_inline:
            return fared._replace(load_error=test.path)  # its module is missing, tests and all
        return fared

    def _run(self, step: Step, scratch: "_Scratch") -> Ran:
        place = tempfile.mkdtemp(dir=scratch.folder)
        results, folder = (
            os.path.join(place, "results.xml"),
            os.path.join(scratch.copy, step.folder),
        )
        os.makedirs(folder, exist_ok=True)
        with open(os.path.join(place, "output"), "w+b") as log:
            more = self._environment(step, scratch)
            status = commands.run(step.line(results), folder, self._seconds, more=more, output=log)
            log.seek(0)
            output = log.read(limits.RESULTS_BYTES).decode(errors="replace").replace("\r\n", "\n")
        try:
            cases = list(_cases(step, results, output))
        except (GateError, ValueError, KeyError) as error:
            cases, output = [], f"{output}\n{error}"
        output = streams.go_text(output) if step.writes == "go" else output
        # A message reads the same from either copy, and names no folder of this machine.
        prefix = os.path.join(scratch.copy, "")
        cases = [case._replace(message=case.message.replace(prefix, "")) for case in cases]
        return Ran(cases, status, output.replace(prefix, "").replace(place, "."))

    def _environment(self, step: Step, scratch: "_Scratch") -> dict[str, str | None]:
        family, graph = self._family(step.path), self._task.head
        runners = runners_of(family)
        places = {"scratch": scratch.folder, "gate": os.path.dirname(registry.FOLDER)}
        more = {name: value.format_map(places) for name, value in runners.environment.items()}
        for name, value in runners.searched_first.items():
            known = (value.format_map(places), os.environ.get(name))
            more[name] = os.pathsep.join(filter(None, known))
        if runners.import_folders:
            sources = [p for p in self._task.paths if graph.key(p) and self._family(p) == family]
            projects = filter(None, map(self._planner.project, (step.path, *sources)))
            more["GATE_IMPORTS"] = os.pathsep.join(
                os.path.normpath(os.path.join(scratch.copy, project, inner))
                for project in dict.fromkeys(folder for folder, _ in projects)
                for inner in runners.import_folders
            )
        more |= {"GATE_CHECKOUT": self._repository.root, "GATE_COPY": scratch.copy, "NO_COLOR": "1"}
        return {**dict.fromkeys(_GIT_PLACES), "GIT_CEILING_DIRECTORIES": scratch.folder, **more}

    def _family(self, path: str) -> str:
        return self._task.head.language(path).family


def _cases(step: Step, results: str, output: str) -> Iterator[Case]:
    if step.writes == "go":
        yield from streams.go(output)
    elif step.writes == "libtest" and step.binary:
        yield from streams.libtest(output, step.binary.name)
    elif os.path.isdir(results):
        for path in sorted(glob.glob("**/*.xml", root_dir=results, recursive=True)):
            yield from junit.read(os.path.join(results, path))
    elif not os.path.exists(results):
        raise GateError("The command wrote no results.")
    else:
        yield from (
            streams.jest(files.text_of(results)) if step.writes == "jest" else junit.read(results)
        )


class _Scratch:
    """A temporary folder. Each copy is made afresh at one place, so that builds are cached."""

    def __init__(self, checkout: str) -> None:
        self._temporary = tempfile.TemporaryDirectory(prefix="gate-", ignore_cleanup_errors=True)
        self.folder = os.path.realpath(self._temporary.name)
        self.copy = os.path.join(self.folder, "copy", os.path.basename(checkout) or "project")

    def __enter__(self) -> "_Scratch":
        return self

    def __exit__(self, *_: object) -> None:
        self._temporary.cleanup()

    def fill(self, write: Callable[[str], None]) -> None:
        try:
            if os.path.lexists(self.copy):  # moved, since a test may have left what resists removal
                used = shutil.move(self.copy, tempfile.mkdtemp(dir=self.folder))
                shutil.rmtree(used, ignore_errors=True)
            write(self.copy)
        except OSError as error:
            raise GateError(f"--prove could not make a scratch copy: {error}") from error
