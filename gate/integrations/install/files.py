"""The files that `gate init` writes. `make docs` copies them to `hooks/` and `examples/`."""

import os
import re

from gate.specs.policy.config import CONFIG
from gate.specs.spec import TASKS
from gate.support.files import write_whole
from gate.support.text import decode

WORKFLOW = ".github/workflows/gate.yml"
TASKS_README = f"{TASKS}/README.md"
UNSET_ACTION = f"OWNER/gate@{'0' * 40}"
HOOKS = {
    "pre-commit": "hook commit",
    "pre-merge-commit": "hook check",
    "pre-push": "hook push --stdin",
}

_TEMPLATES = {CONFIG: "config.toml", TASKS_README: "tasks.md", WORKFLOW: "workflow.yml"}


def content(path: str) -> str:
    return template(_TEMPLATES[path])


def hook(name: str) -> str:
    return template("hook.sh").replace("HOOK", name).replace("ARGUMENTS", HOOKS[name])


def lines_for_hook(name: str) -> str:
    """For a hook that others run too, with or without gate, and that may do other things."""
    call = f'"$gate" {HOOKS[name]} || exit'
    if name == "pre-push":  # git writes the pushed refs once, and the rest may need them too
        call = template("push.sh").replace("CALL", call).strip()
    return template("lines.sh").replace("CALL", call)


def shared_hook(name: str) -> str:
    """A hook for a team to commit."""
    return f"#!/bin/sh\n# gate's {name} hook.\n{lines_for_hook(name)}"


def read(path: str) -> str | None:
    if not os.path.isfile(path):
        return None
    try:
        with open(path, "rb") as file:
            return decode(file.read(1024 * 1024))
    except OSError:
        return None


def as_written(root: str) -> dict[str, bool]:
    """For each of these files that is there, whether it is still as `gate init` left it."""
    found = {}
    for path in _TEMPLATES:
        if (text := read(os.path.join(root, path))) is not None:
            unset = re.sub(r"(id: gate\n +uses: )\S+", rf"\g<1>{UNSET_ACTION}", text)
            found[path] = unset == content(path)
    return found


def copies() -> dict[str, str]:
    hooks = {f"hooks/{name}": hook(name) for name in HOOKS}
    return {**hooks, "examples/workflows/gate.yml": content(WORKFLOW)}


def template(name: str) -> str:
    with open(os.path.join(os.path.dirname(__file__), "templates", name), "rb") as file:
        return decode(file.read())


if __name__ == "__main__":
    for _path, _text in copies().items():
        write_whole(_path, _text.encode(), executable=_path.startswith("hooks/"))
