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
from gate.support.version import VERSION

_ACTION = re.compile(r"([\w.-]+/[\w.-]+)@([\w./-]+)", re.ASCII)
_GITHUB = "https://github.com/"


class Origin(NamedTuple):
    """Where a teammate can get this gate: a git repository, or else what to ask pip for."""

    url: str = ""
    revision: str = ""
    requirement: str = ""

    @property
    def action(self) -> str | None:
        action = f"{self.url.removeprefix(_GITHUB)}@{self.revision}"
        return action if _ACTION.fullmatch(action) else None


def named(action: str) -> Origin:
    found = _ACTION.fullmatch(action)
    if not found:
        raise GateError(f"--action is `{action}`; write it as OWNER/REPOSITORY@COMMIT")
    return Origin(_GITHUB + found[1], found[2])


def installed() -> Origin:
    try:
        return recorded(metadata.distribution("gate-audit").read_text("direct_url.json"))
    except (metadata.PackageNotFoundError, ValueError, KeyError, GateError):
        return Origin()


def recorded(direct_url: str | None) -> Origin:
    """From the installer's `direct_url.json`, which it leaves out for a package from an index."""
    if direct_url is None:
        return Origin(requirement=f"gate-audit=={VERSION}")
    record = json.loads(direct_url)
    url, commit = record["url"], record.get("vcs_info", {}).get("commit_id")
    if url.startswith("file:"):
        folder = url2pathname(urlsplit(url).path)
        if not os.path.exists(os.path.join(folder, ".git")):
            return Origin()
        with Repository(folder) as clone:
            url, commit = clone.remote_url(), _published(clone, commit or "HEAD")
    elif "archive_info" in record:  # a user name or a query may be a secret
        is_public = re.fullmatch(r"https://[^@?\s]+", url)
        return Origin(requirement=f"gate-audit @ {url}" if is_public else "")
    shared = url and _without_credentials(url)
    return Origin(shared, commit) if shared and commit else Origin()


def _published(clone: Repository, commit: str) -> str | None:
    """No one else can fetch a commit that was never pushed."""
    tips = clone.git.line("rev-parse", "--remotes=origin") or ""
    return clone.git.line("merge-base", commit, *tips.split())


def _without_credentials(url: str) -> str | None:
    name = repository_name(url)
    if name is None:
        return None
    if name.startswith("github.com/") or not re.match(r"https?://|(ssh://)?git@", url):
        return f"https://{name}"
    return re.sub(r"^(https?://)[^/]*@|[?#].*", r"\1", url)  # its port or protocol may matter


def program() -> str | None:
    """The `gate` command of this installation."""
    beside = os.pathsep.join([os.path.dirname(sys.argv[0]), sysconfig.get_path("scripts")])
    found = shutil.which("gate", path=beside)
    return found and os.path.abspath(found).replace(os.sep, "/")
