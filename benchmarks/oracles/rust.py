"""Rust, as rust-analyzer resolves it. tree-sitter only splits files into tokens and paths."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from tree_sitter_language_pack import get_parser

from benchmarks.oracles import Call, Site, Truth, copied, output, tracked
from benchmarks.oracles.rust_index import Definition, Position, definitions

_WHOLE = ("line_comment", "block_comment", "string_literal", "raw_string_literal")


class Token(NamedTuple):
    text: str
    at: Position

    @property
    def is_word(self) -> bool:
        return self.text.lstrip("$").removeprefix("r#").isidentifier()


def truth(checkout: Path) -> Truth:
    with copied(checkout) as copy:
        version = output("rust-analyzer", "--version", cwd=copy).strip()
        defined = definitions(copy)
    analysed = {at.path for at in defined}
    tokens = {p: _tokens(checkout, p) for p in tracked(checkout, ".rs") if p in analysed}
    reading = _Reading(defined, tokens)
    found = Truth(version, set(tokens), set(), set())
    for path, own in tokens.items():
        for segments in _paths(own):
            reading.note_import(found, path, segments)
        for token, following in _applied(own):
            reading.note_call(found, token, following)
    return found


class _Reading:
    def __init__(
        self, defined: dict[Position, set[Definition]], tokens: dict[str, list[Token]]
    ) -> None:
        self.defined = defined
        self.items = {  # each name, with the word before it
            name.at: (keyword.text, name.text)
            for own in tokens.values()
            for keyword, name in pairwise(own)
            if keyword.text in ("mod", "fn")
        }
        self.modules: dict[str, set[str]] = {}  # the files that a name stands for, anywhere
        for token in (token for own in tokens.values() for token in own):
            self.modules.setdefault(token.text, set()).update(self._module_files(token))

    def _module_files(self, token: Token) -> set[str]:
        return {
            found.at.path
            for found in self.defined.get(token.at, ())
            if found.is_file or self.items.get(found.at, ("",))[0] == "mod"
        }

    def note_import(self, found: Truth, path: str, segments: list[Token]) -> None:
        if not self.defined.get(segments[0].at):  # inactive code, or a macro's definition
            names = (segment.text.lstrip("$") for segment in segments)
            found.unresolved_imports |= {(path, t) for n in names for t in self.modules.get(n, ())}
            return
        # In `use a::b`, a name that is both a module and a function counts as the module.
        files = next(filter(None, map(self._module_files, reversed(segments))), ())
        found.imports |= {(path, target) for target in files}

    def note_call(self, found: Truth, token: Token, following: str) -> None:
        path, line = token.at.path, token.at.row + 1
        homes = [home.at for home in self.defined.get(token.at, ())]
        functions = [at for at in homes if self.items.get(at, ("",))[0] == "fn"]
        if functions and following == "(" and found.calls is not None:
            for at in functions:
                name = self.items[at][1].removeprefix("r#")
                found.calls.add(Call(path, line, at.path, at.row + 1, name))
        elif not homes or any(at.path in found.files for at in homes):
            # Unknown, or no function: a macro, a closure, or a struct or variant being built.
            name = "" if token.text == "Self" and following == "(" else token.text
            found.unresolved.add(Site(path, line, name.removeprefix("r#")))


def _tokens(checkout: Path, path: str) -> list[Token]:
    data = (checkout / path).read_bytes()
    lines, tokens = data.split(b"\n"), []
    pending = [get_parser("rust").parse(data).root_node]
    while pending:
        node = pending.pop()
        if node.child_count and node.type not in _WHOLE:
            pending += reversed(node.children)
        elif not node.type.endswith("comment"):
            row, column = node.start_point
            units = len(lines[row][:column].decode(errors="replace").encode("utf-16-le")) // 2
            text = data[node.start_byte : node.end_byte].decode(errors="replace")
            tokens.append(Token(text, Position(path, row, units)))
    return tokens


def _paths(tokens: list[Token]) -> Iterator[list[Token]]:
    """Each written path, with the groups of a `use` spelled out, and each `mod` declaration."""
    groups: list[list[Token]] = []
    segments: list[Token] = []
    for before, token, after in zip([tokens[-1], *tokens], tokens, tokens[1:], strict=False):
        if token.text == "{" and before.text == "::":
            groups.append(segments)
        elif token.text == "}" and groups:
            groups.pop()
        elif token.text == "*" and before.text in ("::", "{", ","):
            yield from filter(None, [segments] if before.text == "::" else groups[-1:])
        elif token.is_word and "as" not in (token.text, before.text if groups else ""):
            start = segments if before.text == "::" else groups[-1] if groups else []
            segments = [*start, token]
            is_path = len(segments) > 1 or before.text in ("use", "mod", "crate")
            if is_path and after.text != "::":
                yield segments
        elif token.text == "<" and before.text == "::" and len(segments) > 1:
            yield segments
        if token.text != "::" and not token.is_word:
            segments = []


def _applied(tokens: list[Token]) -> Iterator[tuple[Token, str]]:
    """Each name that is called, built or expanded, with the mark that follows it."""
    for index, token in enumerate(tokens[:-3]):
        if token.is_word and tokens[index - 1].text != "fn":
            after = index + 1
            if tokens[after].text + tokens[after + 1].text == "::<":
                depth, after = 1, after + 2
                while depth > 0 and after < len(tokens) - 1:
                    text = tokens[after].text
                    depth += 0 if text == "->" else text.count("<") - text.count(">")
                    after += 1
            mark = tokens[after].text
            if mark in ("(", "!") or (mark == "{" and token.text[0].isupper()):
                yield token, mark
