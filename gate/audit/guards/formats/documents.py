"""Reads a snapshot's configs, each once."""

from collections.abc import Callable, Collection
from fnmatch import fnmatchcase

from gate.audit.guards.formats import build, data, script
from gate.audit.guards.formats.items import Item, Unreadable, flattened
from gate.git.snapshot import Snapshot
from gate.support import limits, paths
from gate.syntax import conventions

_READERS: dict[str, Callable[[str], object]] = {
    "toml": data.from_toml,
    "json": data.from_json,
    "jsonc": data.from_json,
    "yml": data.from_yaml,
    "yaml": data.from_yaml,
    "rc": data.from_json_or_yaml,
    "neon": data.from_neon,
    "ini": data.from_ini,
    "cfg": data.from_ini,
    "properties": data.from_properties,
    "lines": data.from_lines,
    "xml": data.from_xml,
    "py": script.from_python,
    "python": script.python_tree,
    "gradle": build.from_gradle,
    "cmake": build.from_cmake,
    "flags": build.from_flags,
    **dict.fromkeys(("js", "cjs", "mjs", "ts", "cts", "mts"), script.from_javascript),
}
_FOREIGN = {"node_modules", "vendor", "third_party", "third-party"}

Parsed = dict[tuple[str, str], object]  # by blob and format


def format_of(path: str) -> str:
    """The format that a file's ending names, if it names one."""
    ending = path.removesuffix(".dist").rpartition(".")[2]
    return ending if ending in _READERS else ""


def is_own(path: str) -> bool:
    """Whether a file is the project's: neither vendored nor a sample."""
    return _FOREIGN.isdisjoint(path.split("/")) and not conventions.is_sample(path)


class Documents:
    """The configs of one side of a change. `parsed` is shared with the other side."""

    def __init__(self, snapshot: Snapshot, parsed: Parsed) -> None:
        self.snapshot = snapshot
        self.unreadable: dict[str, Unreadable] = {}
        self._parsed = parsed

    def matching(self, pattern: str) -> list[str]:
        """The files, in any folder, whose path ends as the pattern does."""
        if "*" in pattern:
            ending = self.snapshot.ending(pattern.rpartition("*")[2])
            found = [path for path in ending if is_named(path, pattern)]
        else:
            found = list(self.snapshot.named(pattern))
        return [path for path in found if self.snapshot.blob(path) and is_own(path)]

    def text(self, path: str) -> str:
        return self.snapshot.text(path) or ""

    def data(self, path: str, form: str = "") -> object:
        """None for a file that is absent. Raises `Unreadable`, and remembers that."""
        blob, form = self.snapshot.blob(path), form or format_of(path)
        if not (blob and form):
            return None
        if (blob, form) not in self._parsed:
            self._parsed[blob, form] = self._parse(path, form)
        found = self._parsed[blob, form]
        if isinstance(found, Unreadable):
            self.unreadable[path] = found
            raise found
        return found

    def items(self, path: str, form: str, scope_keys: Collection[str]) -> list[Item]:
        try:
            return flattened(self.data(path, form) or {}, scope_keys)
        except RecursionError as error:
            self.unreadable[path] = Unreadable("it is nested too deeply")
            raise self.unreadable[path] from error
        except Unreadable as error:
            self.unreadable[path] = error
            raise

    def _parse(self, path: str, form: str) -> object:
        text = self.snapshot.text(path)
        if text is None or len(text) > limits.DOCUMENT_BYTES:
            return Unreadable(limits.DOCUMENT_TOO_LARGE)
        try:
            return _READERS[form](text)
        except Unreadable as error:
            return error
        except RecursionError:
            return Unreadable("it is nested too deeply")


def is_named(path: str, pattern: str) -> bool:
    depth = pattern.count("/")
    name = "/".join(path.split("/")[-depth - 1 :]) if depth else paths.basename(path)
    return fnmatchcase(name, pattern)
