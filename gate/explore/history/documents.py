"""The documents of one snapshot."""

import hashlib
import os
import re
from collections.abc import Collection, Iterator
from contextlib import suppress

from gate.explore.history import passages
from gate.explore.history.kinds import TASK_FOLDERS, Kind, is_list, kind_of
from gate.explore.history.memo import Memo
from gate.explore.history.passages import Mention, Passage, Reading
from gate.git.blobs import MAX_BLOB_BYTES
from gate.git.snapshot import Snapshot
from gate.specs import spelling
from gate.support import paths
from gate.support.text import to_bytes

_LONGEST_LINE = 4000
_CLAIM = re.compile(r"""\b(?:symbol|from|to|name):\s*["']?([A-Za-z_$][\w$.:]*[\w$])(?![\w/])""")
_ROLE_MARKS = re.compile(r"(?<=:`)[~.!]+|(?<=:`)[^`<]+<[~.]*(?=[\w.]+>`)")  # :meth:`~.App.run`
_ID = re.compile(r"(?<![\w./-])([\w./-]+\.\w+)::([\w$.]*[\w$])")


class Document:
    """A spec, decision record or note, cut into passages."""

    def __init__(self, key: str, kind: Kind, reading: Reading) -> None:
        self.id = key  # a file's path; for a note or a commit, its kind and its own id
        self.kind = kind
        self.title, self.passages, self.declared, self._code = reading
        self._mentions: dict[int, list[Mention]] = {}

    def mentions(self, passage: Passage) -> list[Mention]:
        """The paths and symbols that a passage spells. Few passages are ever asked about."""
        first, _, text = passage
        if first not in self._mentions:
            lines = dict(enumerate(text.split("\n"), first))
            found = [mention for mention in self.declared if mention[0] in lines]
            for number, line in lines.items():
                if number not in self._code or self.kind in ("report", "audit"):
                    found += self._in_line(number, _ROLE_MARKS.sub("", line[:_LONGEST_LINE]))
            self._mentions[first] = list(dict.fromkeys(found))
        return self._mentions[first]

    def context(self, passage: Passage) -> list[Passage]:
        """The passages that help to say what a name in one of them means."""
        return [passage] if is_list(self.id, self.kind) else self.passages

    def _in_line(self, number: int, line: str) -> Iterator[Mention]:
        for _, _, kind, text in spelling.names_in(line):
            yield number, kind, text, ""
        for name in _CLAIM.findall(line) if self.kind == "report" else ():
            yield number, "symbol", name.replace("::", "."), ""
        for path, name in _ID.findall(line) if "::" in line else ():
            yield number, "symbol", name, path


def in_snapshot(
    snapshot: Snapshot, memo: Memo, root: str | None, wanted: Collection[Kind] = ()
) -> list[Document]:
    """With `root`, also what git ignores in the task folders: some keep their specs private."""
    private = dict(_private(snapshot, root)) if root else {}
    contents = {path: hashlib.sha256(data).hexdigest() for path, data in private.items()}
    folder = paths.as_typed(snapshot.text(".adr-dir") or "")
    found: dict[str, tuple[str, Kind]] = {}
    for path in sorted([*snapshot.entries, *private]):
        kind = kind_of(path, folder)
        if (
            kind
            and kind in (wanted or [kind])
            and (blob := contents.get(path, snapshot.blob(path)))
        ):
            key = hashlib.sha256(to_bytes(f"{kind} {blob} {path}")).hexdigest()
            found[key] = path, kind

    def read(keys: list[str]) -> dict[str, Reading]:
        data = {key: private.get(found[key][0]) or snapshot.read(found[key][0]) for key in keys}
        return {key: passages.read(*found[key], data[key] or b"") for key in keys}

    readings = memo.through(f"documents-{passages.reader_version()}", list(found), read)
    return [Document(path, kind, readings[key]) for key, (path, kind) in found.items()]


def of_text(key: str, kind: Kind, title: str, text: str, ids: Collection[str] = ()) -> Document:
    """A note or a commit's message, with the ids that it is known to name."""
    mentions: list[Mention] = []
    for each in ids:
        path, _, name = each.partition("::")
        mentions.append((1, "symbol", name, path) if name else (1, "path", path, ""))
    return Document(f"{kind}:{key}", kind, (title, [(1, "", text)], mentions, set()))


def _private(snapshot: Snapshot, root: str) -> Iterator[tuple[str, bytes]]:
    root = os.path.realpath(root)
    for top in TASK_FOLDERS:
        for folder, _, names in os.walk(os.path.join(root, *top.split("/"))):
            for file in (os.path.join(folder, name) for name in names):
                path = os.path.relpath(file, root).replace(os.sep, "/")
                if path in snapshot.entries or not kind_of(path):
                    continue
                is_plain = os.path.realpath(file) == file and os.path.isfile(file)
                with suppress(OSError):
                    if is_plain and os.path.getsize(file) <= MAX_BLOB_BYTES:
                        with open(file, "rb") as opened:
                            yield path, opened.read()
