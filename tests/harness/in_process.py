"""gate's command line, run in this process as if it had one of its own."""

import os
import sys
import tempfile
import threading
from contextlib import ExitStack, chdir, contextmanager
from functools import cache
from subprocess import CompletedProcess
from unittest.mock import patch

from gate.cli.main import exit_status

# An interpreter reads these as it starts.
_START_UP = ("PYTHON", "LANG", "LC_", "TZ")
# What these remember depends on its arguments alone, and is dear: grammars, tables and schemas.
_PURE = ("gate.syntax", "gate.languages", "gate.schemas", "gate.graph", "gate.audit")
_PURE += ("gate.evidence.analyser",)


def can_run(variables):
    """A folder and an environment belong to the whole process, so only one thread may set them."""
    is_main = threading.current_thread() is threading.main_thread()
    return is_main and not any(name.startswith(_START_UP) for name in variables)


def run(argv, cwd, env, stdin="", main=None):
    """As `subprocess.run` would. `main` stands for a program other than `gate`."""
    with ExitStack() as stack:
        files = [stack.enter_context(tempfile.TemporaryFile(buffering=0)) for _ in range(3)]
        files[0].write(stdin.encode("utf-8", "surrogateescape"))
        files[0].seek(0)
        with (
            chdir(cwd),
            patch.dict(os.environ, env, clear=True),
            patch.object(sys, "argv", argv),
            patch.object(tempfile, "tempdir", None),
            _redirected("stdin", 0, files[0]),
            _redirected("stdout", 1, files[1]),
            _redirected("stderr", 2, files[2]),
        ):
            try:
                status = main() if main else exit_status(argv[1:])
            except SystemExit as ending:
                status = ending.code
            finally:
                for memo in _memos(len(sys.modules)):
                    memo.cache_clear()
        return CompletedProcess(argv, status or 0, _text(files[1]), _text(files[2]))


@contextmanager
def _redirected(name, descriptor, file):
    """The descriptor too, since the programs that gate starts inherit it."""
    saved = os.dup(descriptor)
    os.dup2(file.fileno(), descriptor)
    mode, errors = "w" if descriptor else "r", "backslashreplace" if descriptor == 2 else "strict"
    buffering = 1 if descriptor == 2 else -1
    try:
        with (
            open(descriptor, mode, buffering, "utf-8", errors, closefd=False) as stream,
            patch.object(sys, name, stream),
        ):
            yield
    finally:
        os.dup2(saved, descriptor)
        os.close(saved)


def _text(file):
    with open(file.fileno(), encoding="utf-8", errors="surrogateescape", closefd=False) as text:
        text.seek(0)
        return text.read()


@cache
def _memos(_modules_loaded):
    """The functions that could carry a result from one run into the next."""
    return [
        value
        for name, module in list(sys.modules.items())
        if name.startswith("gate.") and not name.startswith(_PURE)
        for value in vars(module).values()
        if hasattr(value, "cache_clear") and value.__module__ == name
    ]
