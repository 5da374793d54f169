"""Facts from what the grammar is not shown: includes, macros, and masked text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, cast

from gate.languages.c.read.preprocessor import Directive, preprocess, words_only
from gate.languages.c.read.tokens import FORWARD, INCLUDE
from gate.support.text import from_bytes
from gate.syntax import facts
from gate.syntax.facts import Import
from gate.syntax.reader import Context
from gate.syntax.trees import Span

if TYPE_CHECKING:
    from gate.languages.c.read.reader import CReader


_INCLUDED = re.compile(rb'#[^"<]*(?:(<[^\n>]+>)|"([^\n"]+)")')
_DEFINE = re.compile(rb"#\s*define\s+(\w+)(?:\(([^)]*)\))?")
_USE = re.compile(rb"(\.|->|::|#)?\s*+\b([A-Za-z_]\w*+)(?!\s*##)(\s*\()?")
_KEYWORDS = re.compile(
    rb"if|else|do|while|for|return|sizeof|void|int|char|const|struct|unsigned|long|static|break"
)
_LONGEST_CALL = 2000


class Spans:
    """Ranges of text, which may overlap."""

    def __init__(self, spans: Iterable[Span]) -> None:
        self._starts: list[int] = []
        self._ends: list[int] = []
        for start, end in sorted(spans):
            if self._ends and start < self._ends[-1]:
                self._ends[-1] = max(self._ends[-1], end)
            else:
                self._starts.append(start)
                self._ends.append(end)

    def __contains__(self, offset: int) -> bool:
        index = bisect_right(self._starts, offset)
        return index > 0 and offset < self._ends[index - 1]

    def within(self, start: int, end: int) -> list[int]:
        """Where those begin that begin in a range."""
        return self._starts[bisect_left(self._starts, start) : bisect_left(self._starts, end)]


class HiddenText:
    """Tracks the text that the grammar is not shown, and reads its includes, macros and uses."""

    def __init__(self, reader: "CReader") -> None:
        self._reader = reader
        self.preprocessed = found = preprocess(reader.source)
        self.conditional = Spans(found.conditional)
        # Where the grammar did not see all that the compiler does.
        self.unseen = Spans([*reader.parsed.masked, *((d.start, d.end) for d in found.directives)])
        self.unread: list[Span] = []  # text outside functions that may declare anything
        self.unsure: list[Span] = []  # code whose names may not mean what they seem to

    def read(self) -> None:
        found, bodies = self.preprocessed, dict[str, str]()
        for directive in found.directives:
            if directive.keyword in INCLUDE:
                self._include(directive)
            elif directive.start != found.guard and (head := _DEFINE.match(directive.code)):
                name, body = self._macro(directive, head)
                bodies[name] = f"{bodies.get(name, '')} {body}".strip()
        for start, end in (*self._reader.parsed.masked, *found.hidden):
            context = self._reader.context_at(start)
            self.scan(words_only(self._reader.source[start:end]), start, context)
            self.unread += [] if context.local and context.scope.kind == "block" else [(start, end)]
        tests = (d.code for d in found.directives if d.keyword.startswith(("if", "elif")))
        texts = (words_only(self._reader.source[start:end]) for start, end in self.unread)
        self._reader.own |= {
            "macros": bodies,
            "unread": sorted({from_bytes(b" ".join(text.split())) for text in texts}),
            "forward": sorted({from_bytes(match[2]) for match in FORWARD.finditer(found.code)}),
            "tested": sorted({w.decode() for test in tests for w in re.findall(rb"\w+", test)}),
            "is_cpp": self._reader.is_cpp,
        }
        guarded = Spans([*found.conditional, *self.unsure, *self.unread])
        self._reader.reference_rows = [
            (*row[:-1], facts.GUARDS_ALL) if cast(int, row[4]) in guarded else row
            for row in self._reader.reference_rows
        ]
        self._reader.drafts.sort(key=lambda draft: (draft.start, -draft.end))

    def _include(self, directive: Directive) -> None:
        named = _INCLUDED.match(self._reader.source, directive.start, directive.end)
        if named is None:
            self._reader.own["has_computed_include"] = True
            return
        module, start = from_bytes(named[1] or named[2]).replace("\\", "/"), directive.start
        guards = facts.GUARDS_IMPORT if start in self.conditional else 0
        place = self._reader.line(start), start, directive.end
        expr = (facts.MODULE, module)
        self._reader.imports.append(
            Import(module, "*", "*", *place, "runtime", guards, "", "always", expr)
        )

    def _macro(self, directive: Directive, head: re.Match[bytes]) -> tuple[str, str]:
        name, start, code = head[1].decode(), directive.start, directive.code.rstrip()
        kind, body = "constant" if head[2] is None else "macro", start + head.end()
        outer = self._reader.context_at(start)
        end = directive.end if code.endswith((b'""', b"'c'")) else start + len(code)
        flags = facts.LOCAL if outer.local else facts.PUBLIC
        draft = self._reader.draft(name, kind, (start, end), body, flags, outer.owner)
        # One that is defined again inside another symbol is neither of the two.
        names_seen, own = self._reader.module.names, facts.of_symbol(draft.name)
        names_seen[name] = own if names_seen.get(name, own) == own else facts.OPAQUE
        names = [from_bytes(word.strip()) for word in (head[2] or b"").split(b",") if word.strip()]
        if head[2] is not None:
            # One argument may be empty, and then looks like none.
            draft.parameters = tuple(
                (word, "rest" if "..." in word else "positional", "..." in word or len(names) == 1)
                for word in names
            )
        self.scan(code[head.end() :], body, outer._replace(owner=draft.name), {*names, name})
        return name, from_bytes(b" ".join(code[head.end() :].split()))

    def scan(self, code: bytes, offset: int, context: Context, own: Collection[str] = ()) -> None:
        """Uses in text that is not parsed. It may never be compiled, so they prove nothing."""
        place = facts.placed(facts.NAME, "", self._reader.container(context))
        context = context._replace(guards=facts.GUARDS_ALL)
        for use in _USE.finditer(code):
            name, start = use[2].decode(), offset + use.start(2)
            if use[1] or name in own or _KEYWORDS.fullmatch(use[2]):
                continue
            if self._reader.local(name, start, context) is None:
                end = _end_of_call(code, use.end()) if use[3] else use.end(2)
                expr = (place, name, *([facts.call_step(0, ["*"])] if use[3] else []))
                self._reader.record(expr, 1, (start, offset + end), context)


def _end_of_call(code: bytes, start: int) -> int:
    depth = 1
    for bracket in re.finditer(rb"[()]", code[start : start + _LONGEST_CALL]):
        depth += 1 if bracket[0] == b"(" else -1
        if not depth:
            return start + bracket.end()
    return start
