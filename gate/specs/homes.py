"""Where each tool keeps its specs, and reading one from a snapshot."""

import os
import re
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from gate.git.snapshot import Memo, Snapshot
from gate.specs.spec import REPORT_FILE, SPEC_FILE, Document, Flaw, Format, Spec
from gate.support import limits, paths
from gate.support.errors import GateError


class Home(NamedTuple):
    """The folders and documents in which one tool keeps a spec."""

    format: Format
    folder: str  # a pattern for one spec's folder
    documents: tuple[str, ...]  # those that say what is to be done, the chief one first


_HOMES = (
    Home("gate", r"\.gate/tasks/[^/]+", (SPEC_FILE,)),
    Home("mastermind", r"\.mastermind/tasks/[^/_.][^/]*", (SPEC_FILE,)),
    Home(
        "openspec",
        r"(.*/)?openspec/changes/(archive/[^/]+|(?!archive$)[^/]+)",
        ("proposal.md", "design.md", "tasks.md"),
    ),
    Home(
        "kiro",
        r"(.*/)?\.kiro/specs/[^/]+",
        ("requirements.md", "bugfix.md", "design.md", "tasks.md"),
    ),
    Home(
        "speckit",
        r"(?!(.*/)?openspec/)(.*/)?specs/\d{3,}-[^/]+",  # OpenSpec's `404-page` is a capability
        (SPEC_FILE, "plan.md", "tasks.md"),
    ),
)
_NAMES = tuple({name for home in _HOMES for name in home.documents})


def home_of(folder: str) -> Home | None:
    return next((home for home in _HOMES if re.fullmatch(home.folder, folder)), None)


def in_folder(snapshot: Snapshot, folder: str) -> list[str]:
    """The documents of the spec that a folder holds, if it is one of a known tool's."""
    home = home_of(folder)
    places = (paths.child(folder, name) for name in (home.documents if home else ()))
    return [path for path in places if path in snapshot.entries]


def with_companions(root: str, wanted: Sequence[str]) -> list[str]:
    """Named specs with their other documents and reports, all of which git may ignore."""
    found = list(wanted)
    for path in wanted:
        folder, home = paths.parent(path), home_of(paths.parent(path))
        places = [f"{path.removesuffix('.md')}.{REPORT_FILE}"]
        if home or paths.basename(path) == SPEC_FILE:
            names = (*(home.documents if home else ()), REPORT_FILE)
            places = [paths.child(folder, name) for name in names]
        found += [place for place in places if os.path.isfile(os.path.join(root, place))]
    return found


def every_spec(snapshot: Snapshot) -> list[str]:
    """Each spec's chief document."""
    folders = sorted({paths.parent(path) for path in snapshot.named(*_NAMES)})
    return [path for folder in folders for path in in_folder(snapshot, folder)[:1]]


def read(snapshot: Snapshot, path: str) -> Spec | None:
    """`path` is any Markdown file, or one document of a known tool's spec."""
    found = documents(snapshot, path)
    return parse(found, snapshot.memo) if found else None


def documents(snapshot: Snapshot, path: str) -> tuple[Document, ...]:
    """A spec's files, the chief one first. `path` is one of them, or a known tool's folder."""
    folder = path if home_of(path) and path not in snapshot.entries else paths.parent(path)
    home = home_of(folder) if folder == path else _home_of_document(path)
    if home is None:
        files = [path] if path in snapshot.entries else []
    else:
        files = in_folder(snapshot, folder)
        if files and home.format == "openspec":
            deltas = snapshot.below(f"{folder}/specs")
            files += [delta for delta in deltas if paths.basename(delta) == SPEC_FILE]
    found = []
    for file in files:
        if (data := snapshot.read(file)) is not None:
            found.append(Document(file, data))
        elif home is None or len(home.documents) == 1 or snapshot.blob(file):
            raise GateError(f"the spec {file} is a link, or over 5 MiB; make it a plain file")
    return tuple(found)


def parse(found: tuple[Document, ...], memo: Memo | None = None) -> Spec:
    home = _home_of_document(found[0].path)
    return _read_once(memo, home.format if home else "markdown", found)


def _home_of_document(path: str) -> Home | None:
    home = home_of(paths.parent(path))
    return home if home and paths.basename(path) in home.documents else None


@lru_cache(maxsize=256)
def _read_once(memo: Memo | None, spec_format: Format, documents: tuple[Document, ...]) -> Spec:
    from gate.specs.remembered import remembered

    return remembered(memo, (spec_format, documents), partial(_parse, spec_format, documents))


def _parse(spec_format: Format, documents: tuple[Document, ...]) -> Spec:
    import hashlib

    from gate.specs import foreign, native

    for path, data in documents:
        if len(data) > limits.DOCUMENT_BYTES:
            message = f"{paths.basename(path)} was not read: {limits.DOCUMENT_TOO_LARGE}"
            flaw = Flaw(1, message, "move data and logs to files of their own")
            digest = hashlib.sha256(data).hexdigest()
            return Spec(documents[0].path, digest, format=spec_format, flaws=(flaw,))
    if spec_format in ("gate", "mastermind", "markdown"):
        return native.read_spec(spec_format, *documents[0])
    return foreign.read_spec(spec_format, documents)
