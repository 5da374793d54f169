"""The few fields of a SCIP index that gate reads. protobuf passes over all the others."""

import os
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from gate.support.errors import GateError
from gate.support.text import from_bytes

_DEFINES = 0x1 | 0x40  # of an occurrence's roles: a definition, or a forward one
_IMPORTS = 0x2

# Each field's number, name and type; `*` repeats. A document is unpacked only when it is wanted,
# and text is taken as bytes, since a path need not be UTF-8.
_LAYOUT = {
    "Index": ((1, "about", "About"), (2, "documents", "*bytes")),
    "About": ((2, "tool", "Tool"), (3, "root", "bytes")),
    "Tool": ((1, "name", "bytes"), (2, "version", "bytes")),
    "Named": ((1, "path", "bytes"),),
    "Document": (
        (2, "occurrences", "*Occurrence"),
        (3, "symbols", "*Symbol"),
        (5, "text", "bytes"),
        (6, "unit", "int32"),
    ),
    "Occurrence": (
        (1, "numbers", "*int32"),
        (2, "symbol", "bytes"),
        (3, "roles", "int32"),
        (8, "on_one_line", "Numbers"),
        (9, "on_several", "Numbers"),
    ),
    "Numbers": ((1, "a", "int32"), (2, "b", "int32"), (3, "c", "int32"), (4, "d", "int32")),
    "Symbol": ((1, "symbol", "bytes"), (4, "relations", "*Relation")),
    "Relation": ((1, "symbol", "bytes"), (3, "implements", "bool")),
}
_UNITS = {1: "utf-8", 2: "utf-16-le", 3: "utf-32-le"}


class Occurrence(NamedTuple):
    """A name on one line. Lines and columns count from 0."""

    line: int
    first: int
    last: int
    symbol: bytes
    defines: bool
    imports: bool


class Document(NamedTuple):
    """What an index says of one file."""

    occurrences: list[Occurrence]
    implements: list[tuple[bytes, bytes]]  # each symbol, and one that it implements
    text: bytes  # empty unless the indexer includes it
    unit: str | None  # the encoding in whose units columns count, if the index says


class Index:
    """A SCIP file, whose documents are parsed on demand."""

    def __init__(self, file: str) -> None:
        self.file = file
        try:
            self._classes = _classes()
        except ImportError as error:
            raise GateError(
                'reading a SCIP index needs protobuf; run `pip install "gate-audit[scip]"`'
            ) from error
        if not os.path.isfile(file):
            raise GateError(f"there is no file {file}; name the index that an indexer wrote")
        try:
            with open(file, "rb") as opened:
                self._index = self._parse("Index", opened.read())
        except OSError as error:
            raise GateError(f"cannot read {file}: {error.strerror}") from error
        about = self._index.about
        if not (self._index.documents and (about.root or about.tool.name)):
            raise self._corrupt("it has no header, or no documents")
        self.tool = " ".join(from_bytes(about.tool.name + b" " + about.tool.version).split())
        self.root = from_bytes(about.root)
        named = (self._parse("Named", data).path for data in self._index.documents)
        self.paths = [from_bytes(path).replace("\\", "/") for path in named]

    def document(self, number: int) -> Document:
        found = self._parse("Document", self._index.documents[number])
        implements = [
            (each.symbol, relation.symbol)
            for each in found.symbols
            for relation in each.relations
            if relation.implements
        ]
        occurrences = list(self._occurrences(found, self.paths[number]))
        return Document(occurrences, implements, found.text, _UNITS.get(found.unit))

    def _occurrences(self, document: Any, path: str) -> Iterator[Occurrence]:
        for each in document.occurrences:
            if each.HasField("on_one_line"):
                numbers = [each.on_one_line.a, each.on_one_line.b, each.on_one_line.c]
            elif each.HasField("on_several"):
                numbers = [getattr(each.on_several, name) for name in "abcd"]
            else:
                numbers = each.numbers[:]
            if len(numbers) not in (3, 4) or min(numbers) < 0:
                raise self._corrupt(f"a range in {path} is not well formed")
            line, first, last = numbers[0], numbers[1], numbers[-1]
            if (len(numbers) == 3 or numbers[2] == line) and first < last and each.symbol:
                roles = each.roles
                yield Occurrence(
                    line, first, last, each.symbol, bool(roles & _DEFINES), bool(roles & _IMPORTS)
                )

    def _parse(self, name: str, data: bytes) -> Any:
        from google.protobuf.message import DecodeError

        try:
            return self._classes[name].FromString(data)
        except DecodeError as error:
            is_json = data.lstrip()[:2] in (b'{"', b"{\n", b"{\r", b"[{")
            cause = "it is JSON" if is_json else "it is damaged, cut short or of another format"
            raise self._corrupt(cause) from error

    def _corrupt(self, cause: str) -> GateError:
        return GateError(f"{self.file} is not a SCIP index: {cause}; run the indexer again")


@cache
def _classes() -> dict[str, Any]:
    from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

    field = descriptor_pb2.FieldDescriptorProto
    scalars = {"bytes": field.TYPE_BYTES, "int32": field.TYPE_INT32, "bool": field.TYPE_BOOL}
    file = descriptor_pb2.FileDescriptorProto(name="gate", package="gate", syntax="proto3")
    for message, fields in _LAYOUT.items():
        described = file.message_type.add(name=message)
        for number, name, kind in fields:
            label = field.LABEL_REPEATED if kind[0] == "*" else field.LABEL_OPTIONAL
            added = described.field.add(name=name, number=number, label=label)
            added.type = scalars.get(kind.lstrip("*"), field.TYPE_MESSAGE)
            if added.type == field.TYPE_MESSAGE:
                added.type_name = f".gate.{kind.lstrip('*')}"
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    described_as = pool.FindMessageTypeByName
    return {name: message_factory.GetMessageClass(described_as(f"gate.{name}")) for name in _LAYOUT}
