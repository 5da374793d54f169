"""gate's own format: Markdown, with the scope in YAML frontmatter."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from markdown_it import MarkdownIt

from gate import paths, schemas
from gate.schemas import Place
from gate.specs import frontmatter
from gate.specs.spec import Breaking, Flaw, Grant, Named, Section, Spec
from gate.text import decode

_COMMENT = re.compile(r"<!--.*?(-->|\Z)", re.DOTALL)
_NOT_WORDS = re.compile(r"</?[a-zA-Z][^>]*>|^\[[ xX]?\]")
_SCOPE_KEY = re.compile(
    r"^(touches|creates|excludes|expected_docs|breaking_changes):", re.MULTILINE
)


def read_spec(path: str, data: bytes) -> Spec:
    spec = Spec(path, hashlib.sha256(data).hexdigest())
    text = decode(data)
    try:
        front, body = frontmatter.split(text)
        table, lines = frontmatter.load(front)
    except frontmatter.FrontmatterError as error:
        return replace(spec, flaws=(error.flaw,), words=tuple(text.split()))
    sections, words, prose = _outline(body)
    spec = replace(spec, sections=sections, words=words)
    if not front and (stray := _SCOPE_KEY.search(prose)):
        line = text.count("\n", 0, text.find(stray[0])) + 1
        hint = "begin the file with the frontmatter, between two `---` lines"
        return replace(spec, flaws=(Flaw(line, f"`{stray[1]}` is outside the frontmatter", hint),))
    return _Frontmatter(table, lines).fill(spec) if table != {} else spec


class _Frontmatter:
    def __init__(self, table: Any, lines: dict[Place, int]) -> None:
        self._table = _without_blanks(table)
        self._lines = lines
        self._flaws: list[Flaw] = []

    def fill(self, spec: Spec) -> Spec:
        table = self._table
        if faults := schemas.faults("spec", table):
            flaws = (Flaw(self._line(place), message, hint) for place, message, hint in faults)
            return replace(spec, flaws=tuple(sorted(flaws)))
        return replace(
            spec,
            title=table.get("title", ""),
            mode=table.get("mode", spec.mode),
            status=table.get("status", spec.status),
            grants=tuple(
                g for key in ("touches", "creates", "expected_docs") for g in self._grants(key)
            ),
            excludes=tuple(self._grants("excludes")),
            breaking=tuple(self._breaking()),
            verify=tuple(_long(entry, "cmd")["cmd"] for entry in table.get("verify", ())),
            flaws=tuple(self._flaws),
        )

    def _line(self, place: Place) -> int:
        return self._lines.get(place, 1)

    def _path(self, text: str, place: Place) -> str:
        pattern = paths.as_typed(text)
        if fault := paths.glob_fault(pattern):
            self._flaws.append(Flaw(self._line(place), f"`{text}` cannot be used as a path", fault))
        return pattern

    def _grants(self, key: Any) -> Iterator[Grant]:
        for index, item in enumerate(self._table.get(key, ())):
            entry = _long(item, "file")
            symbols = []
            for number, symbol in enumerate(_long(s, "name") for s in entry.get("symbols", ())):
                line = self._line((key, index, "symbols", number))
                symbols.append(
                    Named(
                        _name(symbol["name"]), symbol.get("signature"), symbol.get("callers"), line
                    )
                )
            yield Grant(
                key,
                self._path(entry["file"], (key, index)),
                tuple(symbols),
                self._line((key, index)),
            )

    def _breaking(self) -> Iterator[Breaking]:
        for key, items in sorted(self._table.get("breaking_changes", {}).items()):
            for index, entry in enumerate(_long(item, "name") for item in items):
                place = ("breaking_changes", key, index)
                file = self._path(entry["file"], place) if "file" in entry else None
                renamed_to = _name(entry["to"]) if "to" in entry else None
                yield Breaking(
                    _name(entry.get("from") or entry["name"]), file, renamed_to, self._line(place)
                )


def _without_blanks(table: Any) -> Any:
    """A known key with nothing after it counts as left out."""
    if not isinstance(table, dict):
        return table
    known = (*schemas.load("spec")["properties"], "removed_symbols", "renamed_symbols")
    return {k: _without_blanks(v) for k, v in table.items() if v is not None or k not in known}


def _long(entry: Any, key: str) -> dict[str, Any]:
    return {key: entry} if isinstance(entry, str) else entry


def _name(text: str) -> str:
    text = re.sub(r"\(\*?(\w+)\)\.", r"\1.", text.strip())  # as Go writes `(*Cart).Total`
    return text.removesuffix("()").replace("::", ".")


def _outline(body: str) -> tuple[tuple[Section, ...], tuple[str, ...], str]:
    """A document's sections, all its words, and its text outside code blocks."""
    headings: list[tuple[str, int, int]] = []
    filled: set[int] = set()
    open_headings: list[int] = []
    words: list[str] = []
    prose: list[str] = []
    tokens = MarkdownIt("commonmark").parse(body)
    for index, token in enumerate(tokens):
        text = (
            token.content
            if token.type in ("fence", "code_block")
            else _COMMENT.sub("", token.content)
        )
        words += re.findall(r"[^\W_]+|\[[xX]\]", text)
        prose += [text] if token.type == "inline" else []
        before = tokens[index - 1]
        if token.type == "inline" and before.type == "heading_open":
            level = int(before.tag[1])
            open_headings = [*(h for h in open_headings if headings[h][2] < level), len(headings)]
            title = " ".join(re.findall(r"[^\W\d_]+", text.lower()))
            headings.append((title, (before.map or [0])[0] + 1, level))
        elif re.search(r"[^\W_]", _NOT_WORDS.sub("", text)):
            filled.update(open_headings)
    sections = (Section(title, line, i in filled) for i, (title, line, _) in enumerate(headings))
    return tuple(sections), tuple(words), "\n".join(prose)
