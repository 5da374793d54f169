"""A project file with all that it imports. Conditions are not evaluated: any may hold."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from gate.git.snapshot import Snapshot
from gate.support import paths
from gate.syntax import formats

_PROPERTY = re.compile(r"\$\((\w+)\)")
_FILE_ABOVE = re.compile(r"Get(?:Path|DirectoryName)OfFileAbove.*?([\w.]+\.(?:props|targets))")
_MOST_FILES, _LONGEST_VALUE = 60, 4000


class Item(NamedTuple):
    """One entry of an `ItemGroup`."""

    kind: str  # in lower case, as are the keys
    values: dict[str, str]  # its attributes and metadata
    is_conditional: bool

    def listed(self, key: str) -> list[str]:
        return [part.strip() for part in self.values.get(key, "").split(";") if part.strip()]


class Documents:
    """The parsed MSBuild files of a snapshot."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.root = cache(self._root)

    def _root(self, path: str) -> Element | None:
        return formats.parsed(formats.xml, self.snapshot.text(path))

    def above(self, path: str, name: str) -> list[str]:
        """The nearest file of a name, if there is one."""
        nearby = (paths.child(folder, name) for folder in paths.ancestors(path))
        return [file for file in nearby if file in self.snapshot.entries][:1]


class Evaluation:
    """The items and properties of one project, gathered through its imports."""

    def __init__(self, documents: Documents, path: str) -> None:
        self._documents, self.folder = documents, paths.parent(path)
        self.files: set[str] = set()
        self.items: list[Item] = []
        self.sdks: list[str] = []
        self.defines: set[str] = set()
        self.is_readable = True
        self.runs_unseen_steps = False  # it has targets that add source, or imports from outside
        self.properties = {
            "msbuildprojectdirectory": f"/{self.folder}",
            "projectdir": f"/{self.folder}/",
            "msbuildprojectname": paths.basename(path).rpartition(".")[0],
        }
        before = (
            f
            for name in ("Build", "Packages")
            for f in documents.above(path, f"Directory.{name}.props")
        )
        for file in (*before, path, *documents.above(path, "Directory.Build.targets")):
            self._read(file)

    def located(self, written: str, folder: str | None = None) -> str | None:
        """A path from the repository's root; None if it is not known, or lies outside."""
        text = written.replace("\\", "/")
        start = "" if text.startswith("/") else self.folder if folder is None else folder
        path = paths.join(start, text.lstrip("/"))
        return None if re.search(r"[$@%]\(", path) or paths.escapes(path) else path

    def _read(self, path: str) -> None:
        if path in self.files or len(self.files) > _MOST_FILES:
            return
        self.files.add(path)
        root = self._documents.root(path)
        if root is None:
            self.is_readable = False
            return
        self.sdks += filter(None, root.get("Sdk", "").split(";"))
        for element, is_conditional in _groups(root):
            kind = _kind(element)
            if kind == "propertygroup":
                for child in element:
                    self._set(_kind(child), self._expanded(child.text, path))
            elif kind == "itemgroup":
                self.items += (self._item(child, path, is_conditional) for child in element)
            elif kind == "sdk" or (kind == "import" and element.get("Sdk")):
                self.sdks.append(element.get("Name") or element.get("Sdk") or "")
            elif kind == "import":
                self._import(self._expanded(element.get("Project"), path), path)
            elif kind == "target":
                steps = (
                    step
                    for step in element.iter()
                    if _kind(step) == "compile" or step.get("ItemName") == "Compile"
                )
                self.runs_unseen_steps |= any(True for _ in steps)

    def _set(self, name: str, value: str) -> None:
        self.properties[name] = value
        self.defines.update(re.findall(r"\w+", value) if "define" in name else ())

    def _import(self, written: str, importer: str) -> None:
        folder = paths.parent(importer)
        if above := _FILE_ABOVE.search(written):
            is_namesake = above[1] == paths.basename(importer)
            files = self._documents.above(folder if is_namesake else importer, above[1])
        else:
            path = self.located(written, folder)
            files = [path] if path and path in self._documents.snapshot.entries else []
            self.runs_unseen_steps |= not files and not re.search(
                r"Microsoft\.(Common|CSharp)", written
            )
        for file in files:
            self._read(file)

    def _item(self, element: Element, path: str, is_conditional: bool) -> Item:
        given = {**{_kind(child): child.text for child in element}, **element.attrib}
        values = {key.lower(): self._expanded(text, path) for key, text in given.items()}
        return Item(_kind(element), values, is_conditional or "condition" in values)

    def _expanded(self, text: str | None, path: str) -> str:
        def value(found: re.Match[str]) -> str:
            name = found[1].lower()
            if name == "msbuildthisfiledirectory":
                return f"/{paths.parent(path)}/"
            return self.properties.get(name, found[0])

        return _PROPERTY.sub(value, (text or "").strip()[:_LONGEST_VALUE])[:_LONGEST_VALUE]


def _kind(element: Element) -> str:
    return element.tag.rpartition("}")[2].lower()


def _groups(root: Element) -> Iterator[tuple[Element, bool]]:
    pending = [(child, False) for child in reversed(root)]
    while pending:
        element, is_conditional = pending.pop()
        is_conditional = is_conditional or "Condition" in element.attrib
        if _kind(element) in ("choose", "when", "otherwise", "importgroup"):
            pending += [(child, True) for child in reversed(element)]
        else:
            yield element, is_conditional
