"""gate's entry in `.pre-commit-config.yaml`. The rest of the file keeps its every byte."""

import re
from typing import Any

import yaml

from gate.integrations.install.origin import Origin

INSTALL = "pre-commit install -t pre-commit -t pre-merge-commit -t pre-push"

_BEGIN, _END = "# Added by `gate init`.", "# End of gate's hooks."
_LOCAL = """\
- repo: local
  hooks:
    - {id: gate-check, name: gate, entry: gate hook commit, language: system, always_run: true,
       pass_filenames: false, verbose: true, stages: [pre-commit, pre-merge-commit]}
    - {id: gate-push, name: gate push, entry: gate hook push, language: system, always_run: true,
       pass_filenames: false, verbose: true, stages: [pre-push]}
"""
_REMOTE = """\
- repo: https://{name}
  rev: "{revision}"
  hooks:
    - id: gate-check
    - id: gate-verify-spec
    - id: gate-push
"""


def entry(origin: Origin | None) -> str:
    return _REMOTE.format(**origin._asdict()) if origin else _LOCAL


def hook_ids(text: str) -> set[str]:
    """Those of gate's hooks that a config uses."""
    return {name for repo in _repos(text) or () for name in _ids(repo) if _is_gates(name)}


def with_entry(text: str, origin: Origin | None) -> str | None:
    """None where the file is laid out in a way that this cannot safely add to."""
    before = _repos(text)
    key = re.search(r"(?m)^\ufeff?repos:([ \t]*\[[ \t]*\])?[ \t]*(?:#.*?)?(\r?\n|\Z)", text)
    if before is None or key is None:
        return None
    first = re.compile(r"(?m)^( *)- ").search(text, key.end()) if before else None
    indent, newline = first[1] if first else "  ", key[2] or "\n"
    lines = [_BEGIN, *entry(origin).splitlines(), _END]
    opening = key[0].replace(key[1], "", 1) if key[1] else key[0]
    block = opening.rstrip("\r\n") + newline + "".join(indent + line + newline for line in lines)
    added = text[: key.start()] + block + text[key.end() :]
    return added if _repos(added) == [*yaml.safe_load(entry(origin)), *before] else None


def without_entry(text: str) -> str | None:
    """None unless it is as `gate init` added it, though it may have been given another `rev`."""
    origin = re.search(rf"{re.escape(_BEGIN)}\s+- repo: https://(\S+)\s+rev: (\S+)", text)
    lines = entry(origin and Origin(origin[1], origin[2].strip("\"'"))).splitlines()
    inside = r"\s+".join(re.escape(line.strip()).replace('"', "[\"']?") for line in lines)
    block = rf"(?m)^ *{re.escape(_BEGIN)}\s+{inside}\s+{re.escape(_END)}(\r?\n|\Z)"
    rest = [repo for repo in _repos(text) or () if not all(map(_is_gates, _ids(repo)))]
    removed, count = re.subn(block, "", text, count=1)
    if not rest:
        removed = re.sub(r"(?m)^(\ufeff?repos:)", r"\1 []", removed, count=1)
    return removed if count and _repos(removed) == rest else None


def _repos(text: str) -> list[Any] | None:
    try:
        config = yaml.safe_load(text)
    except (yaml.YAMLError, ValueError, RecursionError):
        return None
    repos = (config.get("repos") or []) if isinstance(config, dict) else None
    return repos if isinstance(repos, list) else None


def _ids(repo: Any) -> list[str]:
    hooks = repo.get("hooks") if isinstance(repo, dict) else None
    return (
        [str(h.get("id")) for h in hooks if isinstance(h, dict)] if isinstance(hooks, list) else []
    )


def _is_gates(name: str) -> bool:
    return name in ("gate-check", "gate-verify-spec", "gate-push")
