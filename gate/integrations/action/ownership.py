"""Letting git work in a checkout that another user owns, as it is in a `container:` job."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def trusting(folder: str) -> Iterator[None]:
    """Mark the job's checkout as safe until the step ends. The checkout action's mark is gone.

    Older gits take `safe.directory` only from a global or system file, so gate lends them one.
    """
    start, workspace = Path(folder).resolve(), os.environ.get("GITHUB_WORKSPACE")
    root = next((p for p in (start, *start.parents) if os.path.lexists(p / ".git")), None)
    if not (root and workspace and root.is_relative_to(Path(workspace).resolve())):
        yield
        return
    chosen = os.environ.get("GIT_CONFIG_GLOBAL")
    home = os.path.expanduser("~")
    shared = os.path.join(os.environ.get("XDG_CONFIG_HOME") or f"{home}/.config", "git", "config")
    own = [chosen] if chosen is not None else [shared, os.path.join(home, ".gitconfig")]
    lines = [f"[include]\npath = {_quoted(Path(p))}" for p in own if os.path.isfile(p)]
    with tempfile.TemporaryDirectory(prefix="gate-") as scratch:
        config = Path(scratch, "gitconfig")
        config.write_bytes(os.fsencode("\n".join([*lines, f"[safe]\ndirectory = {_quoted(root)}"])))
        os.environ["GIT_CONFIG_GLOBAL"] = str(config)
        try:
            yield
        finally:
            del os.environ["GIT_CONFIG_GLOBAL"]
            os.environ.update({} if chosen is None else {"GIT_CONFIG_GLOBAL": chosen})


def _quoted(path: Path) -> str:
    escapes = {ord("\\"): "\\\\", ord('"'): '\\"', ord("\n"): "\\n"}
    return f'"{path.absolute().as_posix().translate(escapes)}"'
