"""gate's own format: Markdown, with the scope in YAML frontmatter."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from gate import schemas
from gate.schemas import Place
from gate.specs import criteria, frontmatter, goal, markdown, mastermind, prose
from gate.specs.spec import Breaking, Flaw, Format, Grant, Named, Spec
from gate.support import paths
from gate.support.text import decode

_SCOPE_KEYS = ("touches", "creates", "excludes", "expected_docs", "breaking_changes")
_SCOPE_KEY = re.compile(rf"^({'|'.join(_SCOPE_KEYS)}):", re.MULTILINE)


def read_spec(spec_format: Format, path: str, data: bytes) -> Spec:
    """A Markdown file from anywhere is in gate's format if its frontmatter speaks of scope."""
    spec = Spec(path, hashlib.sha256(data).hexdigest())
    is_mastermind = spec_format == "mastermind"
    text = mastermind.without_preamble(decode(data)) if is_mastermind else decode(data)
    is_plain = spec_format == "markdown" and not _has_gates_keys(text)
    try:
        front, body = frontmatter.split(text)
        table, lines = frontmatter.load("" if is_plain else front)
    except frontmatter.FrontmatterError as error:
        if not is_plain:
            return replace(spec, flaws=(error.flaw,), words=tuple(text.split()))
        front, body, table, lines = "", text, {}, {}
    tokens = markdown.parse(body)
    outline, said = markdown.outline(tokens, labels=is_mastermind), prose.read(path, tokens)
    spec = replace(spec, sections=outline.sections, words=outline.words, title=outline.title)
    spec = replace(spec, mentions=tuple(said.mentions), tasks=tuple(said.tasks))
    spec = replace(spec, criteria=tuple(criteria.listed(path, tokens)), goal=goal.stated(tokens))
    spec = replace(spec, wording=tuple(said.wording))
    spec = replace(spec, ruled_out=tuple(criteria.ruled_out(path, tokens)))
    if is_plain:
        return replace(spec, format="markdown")
    if not front and (stray := _SCOPE_KEY.search(outline.prose)):
        line = text.count("\n", 0, text.find(stray[0])) + 1
        hint = "begin the file with the frontmatter, between two `---` lines"
        return replace(spec, flaws=(Flaw(line, f"`{stray[1]}` is outside the frontmatter", hint),))
    own = mastermind.as_gates(table) if is_mastermind else table
    spec = _Frontmatter(own, lines).fill(spec) if own != {} else spec
    return mastermind.completed(spec, table, lines, tokens) if is_mastermind else spec


def _has_gates_keys(text: str) -> bool:
    """A misspelt one counts, so that it is reported, and does not quietly loosen the spec."""
    start = text.lstrip()
    front = start[3:].partition("\n---")[0] if start.startswith("---") else ""
    keys = re.findall(r"""(?m)^[ {"']*(\w+)["']?:""", front)
    is_own = (sorted(key) == sorted(own) or f"{key}s" == own for key in keys for own in _SCOPE_KEYS)
    return bool(_SCOPE_KEY.search(text)) or "verify" in keys or any(is_own)


class _Frontmatter:
    """Checks loaded frontmatter against the schema, and fills a spec from it."""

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
            title=table.get("title", spec.title),
            mode=table.get("mode", spec.mode),
            status=table.get("status", spec.status),
            merged=table.get("merged", ""),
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
        pattern = paths.as_pattern(text)
        if fault := paths.glob_fault(pattern):
            self._flaws.append(Flaw(self._line(place), f"`{text}` cannot be used as a path", fault))
        return pattern

    def _grants(self, key: Any) -> Iterator[Grant]:
        for index, item in enumerate(self._table.get(key, ())):
            entry, place = _long(item, "file"), (key, index)
            symbols = tuple(self._symbols(entry.get("symbols", ()), place))
            yield Grant(key, self._path(entry["file"], place), symbols, self._line(place))

    def _symbols(self, items: Any, place: Place) -> Iterator[Named]:
        for index, entry in enumerate(_long(item, "name") for item in items):
            line = self._line((*place, "symbols", index))
            yield Named(_name(entry["name"]), entry.get("signature"), entry.get("callers"), line)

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
    text = re.sub(r"\(\*?(\w+)\)\.", r"\1.", text.strip())  # as in `(*Cart).Total`
    return text.removesuffix("()").replace("::", ".")
