"""What the macros around one use in C or C++ may declare, or expand to."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from gate.languages.c.resolve.lookup import CLookup
from gate.syntax import facts
from gate.syntax.facts import Reference

WORD = re.compile(r"\w+")
_EVALUATES = re.compile(r"(?i:assert)|EXPECT|CHECK|REQUIRE|^M(AX|IN)$")


class Macros:
    """The macros that one use can see, before and after a change."""

    def __init__(self, base: CLookup, head: CLookup, path: str, use: Reference) -> None:
        self._base, self._head, self._path, self._use = base, head, path, use
        self.seen = [*head.files.closure(path), *head.files.context(path)]

    @cached_property
    def changed(self) -> list[str]:
        snapshot = self._head.sources.snapshot
        changed = self._base.sources.snapshot.differing(snapshot)
        return sorted(path for path in changed if path in snapshot.entries)

    def from_macro(self, name: str) -> str:
        """What the change has left to a macro, as its argument or as part of its body."""
        if self.is_unread(name):
            return "a macro may declare it"
        for path in {*self.seen, *filter(self._head.sources.key, self.changed)}:
            old, new = self._base.files.own(path), self._head.files.own(path)
            for text in set(new.get("unread", ())) - set(old.get("unread", ())):
                words = set(WORD.findall(text))
                bodies = " ".join(body for word in words for body in self.expansions(word, path))
                if name in WORD.findall(bodies) or any(w.lower() in name.lower() for w in words):
                    return "a macro may declare it"
            for macro, body in new.get("macros", {}).items():
                words = set(WORD.findall(body))
                is_part = name in words or (
                    "(" in body and any(len(w) > 2 and w in name for w in words)
                )
                if is_part and body != old.get("macros", {}).get(macro) and self._declares(macro):
                    return "a macro may declare it"
        return ""

    def as_argument(self) -> str:
        """A macro may paste, quote or qualify the word that begins its argument."""
        use, sources = self._use, self._head.sources
        before = sources.text(self._path)[max(0, use.start - 200) : use.start].rstrip()
        calls = (r for r in sources.facts(self._path).references if r.start < use.start < r.end)
        outer = max(calls, key=lambda call: call.start, default=None)
        if (
            outer is None
            or not before.endswith((b"(", b","))
            or _EVALUATES.search(facts.subject(outer.expr))
        ):
            return ""
        macro = facts.subject(outer.expr)
        bodies = list(self.expansions(macro, self._path))
        alters = any(re.search(r"#|::", body) for body in bodies) if bodies else macro.isupper()
        return f"the macro `{macro}` may make another name of it" if alters else ""

    def _declares(self, macro: str) -> bool:
        """Whether a macro is used where a declaration or an enum's constant would stand."""
        tables = (self._head.table(path, "").get(macro) for path in self.seen)
        return self.is_unread(macro) or any(e and facts.subject(e) != macro for e in tables)

    def is_unread(self, name: str) -> bool:
        files = {*self.seen, *filter(self._head.sources.key, self.changed)}
        texts = (text for path in files for text in self._head.files.own(path).get("unread", ()))
        return any(name in text and name in WORD.findall(text) for text in texts)

    def bodies(self, macro: str, files: Iterable[str] = ()) -> Iterator[str]:
        for path in files or self.seen:
            body = self._head.files.own(path).get("macros", {}).get(macro)
            yield from [] if body is None else [body or " "]

    def expansions(self, macro: str, path: str = "") -> Iterator[str]:
        """A macro's bodies, and those of the macros in them."""
        files = self._head.files.closure(path) if path else self.seen
        seen, pending = {macro}, [macro]
        while pending:
            for body in self.bodies(pending.pop(), files):
                yield body
                words = set(WORD.findall(body if path else _outermost(body))) - seen
                seen |= words
                pending += words


def _outermost(body: str) -> str:
    for _ in range(12):
        body = re.sub(r"\([^()]*\)", "", body)
    return body


def may_spread(body: str) -> bool:
    return not body.strip() or re.search(r",|__VA_", _outermost(body)) is not None
