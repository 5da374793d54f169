"""Where this gate was installed from, so that a workflow or a hook can ask for the same one."""

import json
import os
import re
import shutil
import sys
import sysconfig
from importlib import metadata
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from gate.evidence.statement import repository_name
from gate.git.repository import Repository
from gate.support.errors import GateError


class Origin(NamedTuple):
    """The repository and revision that gate can be installed from."""

    name: str  # host and path
    revision: str

    @property
    def action(self) -> str | None:
        host, _, path = self.name.partition("/")
        return f"{path}@{self.revision}" if host == "github.com" else None


def named(action: str) -> Origin:
    found = re.fullmatch(r"([\w.-]+/[\w.-]+)@([\w./-]+)", action)
    if not found:
        raise GateError(f"--action is `{action}`; write it as OWNER/REPOSITORY@COMMIT")
    return Origin(f"github.com/{found[1]}", found[2])


def installed() -> Origin | None:
    try:
        record = json.loads(metadata.distribution("gate-audit").read_text("direct_url.json") or "")
        url, commit = record["url"], record.get("vcs_info", {}).get("commit_id")
        if url.startswith("file:"):
            folder = url2pathname(urlsplit(url).path)
            if not os.path.exists(os.path.join(folder, ".git")):
                return None
            with Repository(folder) as clone:
                url, commit = clone.remote_url(), commit or clone.head
    except (metadata.PackageNotFoundError, ValueError, KeyError, GateError):
        return None
    name = repository_name(url)
    return Origin(name, commit) if name and commit else None


def program() -> str | None:
    """The `gate` command of this installation."""
    beside = os.pathsep.join([os.path.dirname(sys.argv[0]), sysconfig.get_path("scripts")])
    found = shutil.which("gate", path=beside)
    return found and os.path.abspath(found).replace(os.sep, "/")
