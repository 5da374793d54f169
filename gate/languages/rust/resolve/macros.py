"""What Rust's macros may define, judged by the words in them and without expanding any."""

from functools import cache

from gate.graph.sources import Sources
from gate.graph.values import BOUND, Definition, Value
from gate.languages.rust.known import INERT_MACROS, PLAIN_MACROS
from gate.languages.rust.resolve.crates import Crates, Place
from gate.syntax import facts

_KEYWORDS = ("if", "while", "return", "match", "in", "else")  # a `!` after these negates


class Macros:
    """Finds macros by name, and judges what their invocations may define."""

    def __init__(self, sources: Sources, crates: Crates) -> None:
        self._sources, self._crates = sources, crates
        self._words = cache(self._words_of)

    def files(self, name: str) -> list[str]:
        """Those that define a macro."""
        named = self._sources.declaring(f"macro:{name}", "rust")
        return [path for path in named if name in self._crates.own(path).macros]

    def symbol(self, path: str, name: str) -> Value:
        symbols = self._sources.facts(path).symbols
        found = {s.name for s in symbols if s.kind == "macro" and s.leaf == name}
        return Definition(path, min(found)) if len(found) == 1 else BOUND

    def exported(self, place: Place, name: str) -> Value | None:
        """`#[macro_export]` puts one at its crate's root."""
        files = () if place.name else self._sources.declaring(f"macro:{name}", "rust")
        own = [path for path in files if place.path in self._crates.roots(path)]
        return None if not own else BOUND if own[1:] else self.symbol(own[0], name)

    def unqualified(self, user: str, name: str) -> Value | None:
        """Without a path, a macro is found by the order of the text, which is not followed."""
        files, roots = self.files(name), set(self._crates.roots(user))
        near = [path for path in files if not roots.isdisjoint(self._crates.roots(path))]
        if user in files or len(near) == 1:
            return self.symbol(user if user in files else near[0], name)
        is_known = name in INERT_MACROS or name in PLAIN_MACROS
        return BOUND if is_known or self._sources.declaring(f"macro:{name}", "rust") else None

    def supplying_name(self, place: Place, name: str) -> str:
        own = self._crates.own(place.path)
        for holder, macro, given, is_item in own.invocations:
            if holder == place.name:
                words, is_all = self._expansion(place.path, macro, given)
                if name in words or (is_item and not is_all):
                    return f"`{macro}!` may supply it"
        attribute = own.suppliers.get(place.name)
        return f"`{attribute}` may supply it" if attribute else ""

    def supplying_member(self, owner: str, member: str) -> str:
        """A macro anywhere may write an `impl` for a type that it names."""
        for path in self._sources.holding(owner, "rust"):
            own = self._crates.own(path)
            uses = [(macro, given) for _, macro, given, is_item in own.invocations if is_item]
            for macro, given in (*uses, *own.macros.items()):
                if owner in given or macro == "include":
                    words, is_all = self._expansion(path, macro, given)
                    may_have = member in words or {"for", "impl"} <= words or "derive" in words
                    if given is own.macros.get(macro) and "impl" not in words:
                        continue
                    if may_have or not is_all or macro == "bitflags":
                        return f"`{macro}!` may supply it"
            if doubt := self._sources.damage(path, member):
                return doubt
        return ""

    def may_extend_a_trait(self, path: str, member: str) -> bool:
        """Whether a macro in a file may write a function into some trait."""
        own, named = self._crates.own(path), self._sources.facts(path).named
        written = [(holder, words) for holder, _, words, is_item in own.invocations if is_item]
        return any(
            {member, "fn"} <= set(words)
            and ("trait" in words or any(s.kind == "trait" for s in named.get(holder, ())))
            for holder, words in (*written, *(("", words) for words in own.macros.values()))
        )

    def _expansion(self, path: str, macro: str, given: list[str]) -> tuple[set[str], bool]:
        """The words that an invocation may put out, and whether those are surely all."""
        parts = [self._words(path, name) for name in (macro, *_invoked(given))]
        words = {*given, *(word for part, _ in parts for word in part)}
        return words, all(is_all for _, is_all in parts)

    def _words_of(self, user: str, macro: str) -> tuple[frozenset[str], bool]:
        """Only a macro of the user's own crate is surely the one that a name means."""
        roots, imports = set(self._crates.roots(user)), self._sources.facts(user).imports
        taken = {
            item.alias
            for item in imports
            if facts.subject(item.expr) not in ("crate", "self", "super")
        }
        words: set[str] = set()
        pending, seen, is_all = [macro], {"macro_rules"}, True
        while pending:
            if (name := pending.pop()) in seen:
                continue
            seen.add(name)
            files = () if name in taken else self.files(name)
            own = (path for path in files if not roots.isdisjoint(self._crates.roots(path)))
            body = [word for path in own for word in self._crates.own(path).macros[name]]
            is_all &= bool(body) or name in INERT_MACROS or name in PLAIN_MACROS
            words.update(body)
            pending += _invoked(body)
        return frozenset(words), is_all


def _invoked(words: list[str]) -> list[str]:
    return [word[:-1] for word in words if word[-1] == "!" and word[:-1] not in _KEYWORDS]
