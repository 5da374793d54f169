"""Which gate made a report: all of an installation that can change one."""

import hashlib
import json
import os
import re
import sys
from collections.abc import Iterator
from functools import cache
from importlib import metadata
from typing import Any, NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from gate.audit.rules.table import RULES
from gate.git.process import Git
from gate.support import shell
from gate.support.text import from_bytes
from gate.support.version import VERSION

FIRST_VERSION = "0.1.0"  # it recorded only its version, and those of two libraries

_FIRST_COMMIT = "9649923d4d1fd1a1f0b3a033a219ee3e1a6c30e2"
_FIRST_RULES = (
    *("new-cycle", "dangling-reference", "broken-call", "file-out-of-scope", "symbol-out-of-scope"),
    *("excluded-path", "undeclared-removal", "unfinished", "test-weakened", "spec-amended"),
    *("broad-scope", "policy-changed", "spec-required", "import-denied", "radius-exceeded"),
    *("owners-affected", "false-claim", "incomplete", "snapshot-drift", "blast-radius"),
    *("invalid-spec", "empty-section", "missing-file", "missing-symbol", "ambiguous-symbol"),
)
# Those that read source, specs or policy. A test holds this to what the audit imports.
LIBRARIES = (
    *("charset-normalizer", "json5", "jsonschema", "markdown-it-py", "pathspec", "PyYAML"),
    *("tomlkit", "tree-sitter", "tree-sitter-c-sharp", "tree-sitter-embedded-template"),
    *("tree-sitter-language-pack", "tree-sitter-yaml"),
)
_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
_STAMP = "evidence/commit.txt"  # `git archive` writes the commit there
_COMMIT = re.compile("[0-9a-f]{40}|[0-9a-f]{64}")
_RELEASE = re.compile(r"\d[\w.!+]{0,40}", re.ASCII)


class Analyser(NamedTuple):
    """One installation of gate. Two with equal code, libraries and Python give equal reports."""

    version: str
    commit: str | None
    sha256: str | None  # of its code; None for a gate that did not record it
    python: str | None
    libraries: dict[str, str]
    rules: tuple[str, ...]

    def __str__(self) -> str:
        code = f" (code {self.sha256[:12]})" if self.sha256 else ""
        return f"gate {_number(self.version)}{code}"

    @property
    def sure_rules(self) -> frozenset[str]:
        """No gate lacks a rule of the first, whatever a bundle says."""
        return frozenset((*self.rules, *_FIRST_RULES))

    def has_code_of(self, other: "Analyser") -> bool:
        return self.sha256 == other.sha256 and bool(self.sha256 or self.version == other.version)

    def is_same(self, other: "Analyser") -> bool:
        is_alike = (self.python, self.libraries) == (other.python, other.libraries)
        return is_alike and self.has_code_of(other)


@cache
def installed() -> Analyser:
    files = dict(_files(_PACKAGE, ""))
    stamp = files.pop(_STAMP, b"").decode("ascii", "replace").strip()
    digest = hashlib.sha256()
    for name, data in sorted(files.items()):
        digest.update(b"%s  %s\n" % (hashlib.sha256(data).hexdigest().encode(), os.fsencode(name)))
    return Analyser(
        VERSION,
        stamp if _COMMIT.fullmatch(stamp) else _commit(files),
        digest.hexdigest(),
        f"{sys.version_info.major}.{sys.version_info.minor}",
        dict(_releases()),
        tuple(sorted(rule.name for rule in RULES)),
    )


def read(data: dict[str, Any]) -> Analyser:
    """`data` has passed the statement's schema."""
    known = Analyser(**{name: data[name] for name in Analyser._fields})
    return known._replace(rules=tuple(known.rules))


def unrecorded(version: str, libraries: dict[str, str]) -> Analyser:
    commit = _FIRST_COMMIT if version == FIRST_VERSION else None
    return Analyser(version, commit, None, None, libraries, _FIRST_RULES)


def sealed(predicate: dict[str, Any]) -> Analyser:
    if "analyser" in predicate:
        return read(predicate["analyser"])
    libraries = dict(predicate["versions"])
    return unrecorded(libraries.pop("gate"), libraries)


def contrast(other: Analyser) -> str:
    """Another analyser, by what sets it apart from this one."""
    own = installed()
    if not other.has_code_of(own):
        return str(other)
    names = [name for name in LIBRARIES if other.libraries.get(name) != own.libraries.get(name)]
    releases = {name: _number(release) for name, release in other.libraries.items()}
    parts = [f"{name} {releases.get(name, 'absent')}" for name in names]
    parts += [f"Python {_number(other.python)}"] if other.python != own.python else []
    return f"this gate with {', '.join(parts) or 'other libraries'}"


def how_to_install(other: Analyser) -> str:
    """The source is this installation's own. A bundle gives only a commit and release numbers.

    The commit is checked out of a clone: a host would also serve, by its id, one from any fork.
    """
    if not (other.commit and _COMMIT.fullmatch(other.commit)):
        return "it names no commit to install, so ask its sealer for that gate, for --replay-with"
    folder = f"gate-{other.commit[:12]}"
    known = ((name, other.libraries.get(name, "")) for name in LIBRARIES)
    pins = [f"{name}=={release}" for name, release in known if _RELEASE.fullmatch(release)]
    python = other.python if re.fullmatch(r"3\.[0-9]{1,2}", other.python or "") else "3"
    scripts = f"{folder}/.venv/{'Scripts' if os.name == 'nt' else 'bin'}"
    source = _source()
    steps = (
        ("git", "clone", "--", source or "GATE_REPOSITORY", folder),
        ("git", "-C", folder, "checkout", other.commit),
        (f"python{python}", "-m", "venv", f"{folder}/.venv"),
        (f"{scripts}/pip", "install", f"./{folder}", *pins),
    )
    command = " && ".join(shell.command(*step) for step in steps)
    unknown = "" if source else ", where GATE_REPOSITORY is where you got gate"
    return f"install it with `{command}`{unknown}, and give `--replay-with {scripts}/gate`"


def _number(release: str | None) -> str:
    """A bundle's own words would pass for gate's, beside the advice on what to install."""
    return release if release and _RELEASE.fullmatch(release) else "of no known version"


def _files(folder: str, prefix: str) -> Iterator[tuple[str, bytes]]:
    for entry in os.scandir(folder):
        if entry.name.startswith(".") or entry.name.endswith(("__pycache__", "~")):
            continue
        if entry.is_dir():
            yield from _files(entry.path, f"{prefix}{entry.name}/")
        else:
            with open(entry.path, "rb") as file:
                yield prefix + entry.name, file.read()


def _releases() -> Iterator[tuple[str, str]]:
    for name in LIBRARIES:
        try:
            yield name, metadata.version(name)
        except metadata.PackageNotFoundError:  # the language pack chooses which grammars it needs
            continue


def _record() -> dict[str, Any]:
    """What the installer noted of where this gate came from."""
    try:
        return dict(
            json.loads(metadata.distribution("gate-audit").read_text("direct_url.json") or "")
        )
    except (metadata.PackageNotFoundError, ValueError):
        return {}


def _clone() -> str | None:
    url = urlsplit(_record().get("url", ""))
    folder = url2pathname(url.path)
    return folder if url.scheme == "file" and os.path.exists(os.path.join(folder, ".git")) else None


def _source() -> str | None:
    record = _record()
    if "vcs_info" in record:
        return re.sub(r"^(https?://)[^/]*@|[?#].*", r"\1", record["url"])
    return _clone()


def _commit(files: dict[str, bytes]) -> str | None:
    """A clone's HEAD counts only while it holds exactly the files that are installed."""
    if commit := _record().get("vcs_info", {}).get("commit_id"):
        return str(commit)
    if (folder := _clone()) is None:
        return None
    git = Git(folder)
    head = git.line("--git-dir=.git", "rev-parse", "--verify", "--quiet", "HEAD")
    if head is None:
        return None
    listing = git.attempt("--git-dir=.git", "ls-tree", "-r", "-z", "--full-tree", f"{head}:gate")
    rows = (row.split("\t", 1) for row in from_bytes(listing.output).split("\0")[:-1])
    committed = {name: entry.split()[2] for entry, name in rows if name != _STAMP}
    kind = "sha1" if len(head) == 40 else "sha256"
    present = {
        name: hashlib.new(kind, b"blob %d\0%s" % (len(data), data), usedforsecurity=False)
        for name, data in files.items()
    }
    return head if committed == {name: h.hexdigest() for name, h in present.items()} else None
