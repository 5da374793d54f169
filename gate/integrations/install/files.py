"""The files that `gate init` writes. `make docs` copies them to `hooks/` and `examples/`."""

import json
import os
import re

from gate.specs.policy.config import CONFIG
from gate.specs.spec import TASKS
from gate.support.files import write_whole
from gate.support.text import decode

WORKFLOW = ".github/workflows/gate.yml"
TRUSTED_WORKFLOW = ".github/workflows/gate-trusted.yml"
SEAL_WORKFLOW = ".github/workflows/gate-seal.yml"
WORKFLOWS = (WORKFLOW, TRUSTED_WORKFLOW, SEAL_WORKFLOW)
TASKS_README = f"{TASKS}/README.md"
UNSET_ACTION = f"OWNER/gate@{'0' * 40}"
HOOKS = {
    "pre-commit": "hook commit",
    "pre-merge-commit": "hook check",
    "pre-push": "hook push --stdin",
}

_TEMPLATES = {
    CONFIG: "config.toml",
    TASKS_README: "tasks.md",
    WORKFLOW: "workflow.yml",
    TRUSTED_WORKFLOW: "trusted.yml",
    SEAL_WORKFLOW: "seal.yml",
}
_ACTION = re.compile(r"(id: gate\n +uses: )\S+")
_ONE_NAME = r'\[(?:[\w./-]+|"(?:[^"\\\n]|\\.)*")\]'
_BRANCH = re.compile(rf"(branches: ){_ONE_NAME}")
_FOLLOWED = re.compile(rf"(workflows: ){_ONE_NAME}")


def content(path: str) -> str:
    return template(_TEMPLATES[path])


def filled(text: str, action: str = UNSET_ACTION, branch: str = "main", after: str = "gate") -> str:
    """A workflow with gate's source, the branch to seal, and the workflow that it runs after."""
    text = _ACTION.sub(lambda found: found[1] + action, text)
    text = _BRANCH.sub(lambda found: found[1] + _only(branch), text)
    return _FOLLOWED.sub(lambda found: found[1] + _only(after), text)


def _only(name: str) -> str:
    """A filter that matches one name. GitHub reads some characters as a pattern's."""
    if name in ("main", "master", "gate"):
        return f"[{name}]"
    return json.dumps([re.sub(r"[\\*+?!\[\]]", r"\\\g<0>", name)], ensure_ascii=False)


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
            found[path] = filled(text) == content(path)
    return found


def copies() -> dict[str, str]:
    hooks = {f"hooks/{name}": hook(name) for name in HOOKS}
    return hooks | {f"examples/workflows/{os.path.basename(p)}": content(p) for p in WORKFLOWS}


def template(name: str) -> str:
    with open(os.path.join(os.path.dirname(__file__), "templates", name), "rb") as file:
        return decode(file.read())


if __name__ == "__main__":
    for _path, _text in copies().items():
        write_whole(_path, _text.encode(), executable=_path.startswith("hooks/"))
