"""Replaying with this gate, or with the one that sealed a bundle, if the verifier has named it."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from typing import NamedTuple

from gate import schemas
from gate.audit.workspace import Workspace
from gate.evidence import analyser, keys, replay, statement
from gate.evidence.analyser import Analyser
from gate.evidence.envelope import Envelope
from gate.evidence.result import Check, Replayed
from gate.evidence.statement import Predicate
from gate.support.errors import GateError
from gate.support.text import from_bytes

_SECONDS_TO_ANSWER = 60
_SECRETS = (keys.KEY_VARIABLE, keys.PASSPHRASE_VARIABLE)


class Program(NamedTuple):
    """Another installation of gate."""

    name: str  # as the verifier wrote it
    path: str
    analyser: Analyser


class Replayer:
    """Computes reports again. `workspace` must have its cache switched off."""

    def __init__(self, workspace: Workspace, programs: Sequence[str] = ()) -> None:
        self._workspace = workspace
        self._programs = list(map(_program, programs))

    def __call__(self, predicate: Predicate, is_signed: bool) -> Replayed:
        own = replay.replay(self._workspace, predicate, is_signed=is_signed)
        if not (own.is_undecided and self._programs):
            return own
        sealer = analyser.sealed(predicate)
        fitting = [p for p in self._programs if p.analyser.has_code_of(sealer)]
        if not fitting:
            given = ", ".join(f"{p.name} is {p.analyser}" for p in self._programs)
            detail = f"{own.check.detail}; no --replay-with program is that gate: {given}"
            return own._replace(check=Check("not evaluated", detail))
        program = max(fitting, key=lambda each: each.analyser.is_same(sealer))
        check, differences = self._ask(program, predicate)
        return own._replace(
            check=Check(check.status, f"replayed with {program.name}: {check.detail}"),
            differences=differences,
            is_undecided=check.status == "not evaluated",
        )

    def _ask(self, program: Program, predicate: Predicate) -> tuple[Check, tuple[str, ...]]:
        with tempfile.TemporaryDirectory() as folder:
            path = os.path.join(folder, "bundle.json")
            # Binding is judged here. Under a name that the clone lacks, it would not replay.
            nameless = predicate | {"repository": None}
            with open(path, "wb") as file:
                file.write(Envelope(statement.build(nameless)).to_bytes())
            arguments = ("evidence", "verify", path, "--replay", "--format", "json")
            done = _run(program.name, program.path, arguments, self._workspace.repository.root)
        try:
            answer = json.loads(done.stdout)
            form, found = (answer["checks"][name] for name in ("integrity", "replay"))
            status, detail = found["status"], str(found["detail"])
            differences = tuple(map(str, answer["differences"]))
            is_read = form["status"] == "passed"
        except (ValueError, KeyError, TypeError) as error:
            raise GateError(f"--replay-with {program.name} gave no result{_why(done)}") from error
        # The first release blames other grammars in these words, and names a package index.
        detail, other_grammars, _ = detail.partition("; another version sealed it")
        if other_grammars:
            advice = analyser.how_to_install(analyser.sealed(predicate))
            return Check("not evaluated", f"{detail}; it has other grammars: {advice}"), differences
        if not is_read:  # the gate that a bundle names can read what it wrote
            return Check("failed", "it cannot have written this bundle"), ()
        return Check(
            status if status in ("passed", "failed") else "not evaluated", detail
        ), differences


def _program(name: str) -> Program:
    found = shutil.which(name)
    if found is None:
        raise GateError(
            f"--replay-with {name}: there is no such program; give the path of a `gate`"
        )
    path = os.path.abspath(found)
    done = _run(name, path, ("--version",), None, _SECONDS_TO_ANSWER)
    said = re.fullmatch(r"gate (\S+)\s*", from_bytes(done.stdout))
    if done.returncode or not said:
        raise GateError(
            f"--replay-with {name} is not gate: `--version` does not say so{_why(done)}"
        )
    if said[1] == analyser.FIRST_VERSION:
        return Program(name, path, analyser.unrecorded(said[1], {}))
    done = _run(name, path, ("evidence", "analyser"), None, _SECONDS_TO_ANSWER)
    try:
        data = json.loads(done.stdout)
    except ValueError:
        data = None
    if schemas.faults("analyser", data):
        raise GateError(f"--replay-with {name} does not say which gate it is{_why(done)}")
    return Program(name, path, analyser.read(data))


def _run(
    name: str, path: str, arguments: Sequence[str], folder: str | None, seconds: int | None = None
) -> "subprocess.CompletedProcess[bytes]":
    environment = {key: value for key, value in os.environ.items() if key not in _SECRETS}
    try:
        return subprocess.run(
            [path, *arguments],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=seconds,
        )
    except OSError as error:
        raise GateError(f"--replay-with {name} cannot be run: {error.strerror}") from error
    except subprocess.TimeoutExpired as error:
        raise GateError(f"--replay-with {name} is not gate: it does not answer") from error


def _why(done: "subprocess.CompletedProcess[bytes]") -> str:
    last = from_bytes(done.stderr).strip().rpartition("\n")[2][:300]
    return f" (status {done.returncode}{': ' if last else ''}{last})"
