"""Running gate under limits and signals, and seeing that it leaves the user's files alone."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from typing import NamedTuple

from tests.harness.repo import ENVIRONMENT, GATE, ROOT, Repo

MIB = 1024 * 1024

# The cap on CPU is far above any need: it turns a hang into a failure.
_LIMITED = """
import ctypes, os, resource, sys
for name, most in zip(("AS", "FSIZE", "CPU", "CORE"), (*map(int, sys.argv[1:3]), 120, 0)):
    if most >= 0:
        resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (most, most))
if int(sys.argv[2]) >= 0:
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"  # Python would keep the truncated files
if sys.platform == "linux":
    ctypes.CDLL(None).prctl(24, 1, 0, 0, 0)  # give up CAP_DAC_OVERRIDE, by which root ignores modes
os.execv(sys.argv[3], sys.argv[3:])
"""


class Capped(Repo):
    """Here gate obeys files' modes, even as root, and may have a cap on memory or on file size."""

    def __init__(self, path, memory=-1, file_size=-1):
        super().__init__(path)
        self._limits = (sys.executable, "-ISc", _LIMITED, str(memory), str(file_size))

    def run(self, *argv, **options):
        limits = self._limits if os.fspath(argv[0]) == os.fspath(GATE) else ()
        return super().run(*limits, *argv, **options)


def belongings(repo):
    """The content of every file in a repository and its git folder, but for gate's cache."""
    files = (path for path in repo.path.rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in files if "gate/cache/" not in path.as_posix()}


@contextmanager
def untouched(repo):
    before = belongings(repo)
    yield
    assert belongings(repo) == before


class Ending(NamedTuple):
    status: int  # negative for death by a signal
    output: str
    errors: str
    steps: int


@contextmanager
def stoppable(repo, *arguments, env):
    """A function that runs a command, with a signal at one of its steps. See `stopper.py`."""
    with subprocess.Popen(
        [sys.executable, "-P", ROOT / "tests" / "harness" / "stopper.py", *arguments],
        cwd=repo.path,
        env=ENVIRONMENT | env,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as server:

        def run(step=0, signal=0, in_worker=False):
            print(json.dumps([step, signal, in_worker]), file=server.stdin, flush=True)
            return Ending(*json.loads(server.stdout.readline()))

        yield run
