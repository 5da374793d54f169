"""What a Go template reads from its data, with `.` and variables followed through its blocks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

Path = tuple[str, ...]  # fields taken from the template's data: ("Values", "image", "tag")

# What is left open runs to the end, so that no text is scanned twice.
_TEXT = r'"(?>\\.|[^"\\\n])*+"?|`[^`]*+`?|\'(?:\\.|[^\'\\\n])\''
_COMMENT = r"/\*(?>[^*]|\*(?!/))*+(?:\*/)?[\s-]*+"
_ACTION = re.compile(rf"\{{\{{-?\s*+(?:{_COMMENT}|((?>{_TEXT}|[^}}]|\}}(?!\}}))*+))(\}}\}})?")
_TOKEN = re.compile(rf"{_TEXT}|\)(?:\.\w+)*|[(|,]|:?=|[^\s()|,:=\"`]+")
_LOOKS_UP = ("index", "get", "hasKey")
_PASSES_ON = ("default", "required", "deepCopy", "mustDeepCopy")  # each gives its last argument
_DEEPEST = 100


class Read(NamedTuple):
    """One place that reads a value."""

    path: Path
    line: int


class Inclusion(NamedTuple):
    """One `include` or `template` call."""

    name: str
    given: "Value"
    line: int


@dataclass
class Template:
    """What one template reads and includes."""

    line: int
    reads: list[Read] = field(default_factory=list)
    inclusions: list[Inclusion] = field(default_factory=list)


class Value(NamedTuple):
    """What is known of an operand: its path in the data, its text, or its entries."""

    path: Path | None = None
    text: str | None = None
    entries: tuple[tuple[str, Path], ...] = ()  # of a `dict` that is built in place


@dataclass
class _Scope:
    """What `.` and the variables stand for in one block."""

    template: Template
    dot: Value
    variables: dict[str, Value]


def parse(text: str) -> tuple[dict[str, Template], bool]:
    """A file's own template under "", and those that it defines; and whether its blocks close."""
    parser = _Parser()
    line, at = 1, 0
    for action in _ACTION.finditer(text):
        line, at = line + text.count("\n", at, action.start()), action.start()
        parser.is_sound = parser.is_sound and bool(action[2])
        if tokens := _TOKEN.findall((action[1] or "").removesuffix("-")):
            parser.action(tokens, line)
    return parser.templates, parser.is_sound and len(parser.scopes) == 1


class _Parser:
    """Reads a file's actions in order."""

    def __init__(self) -> None:
        self.templates = {"": Template(1)}
        self.scopes = [_Scope(self.templates[""], Value(()), {"$": Value(())})]
        self.is_sound = True
        self._line = 1

    def action(self, tokens: list[str], line: int) -> None:
        self._line = line
        word, rest = tokens[0], tokens[1:]
        if word in ("end", "else"):
            self.is_sound = self.is_sound and len(self.scopes) > 1
            del self.scopes[max(len(self.scopes) - 1, 1) :]
            if word == "else":
                self.action(rest or ["if"], line)
        elif word in ("define", "block") and rest:
            if word == "block":
                self._statement(["template", *rest])
            template = self.templates[rest[0].strip('"`')] = Template(line)
            self.scopes.append(_Scope(template, Value(()), {"$": Value(())}))
        elif word in ("if", "with", "range"):
            outer = self.scopes[-1]
            self.scopes.append(scope := _Scope(outer.template, outer.dot, dict(outer.variables)))
            value = self._statement(rest, is_loop=word == "range")
            scope.dot = {"if": outer.dot, "with": value}.get(word, Value())
        else:
            self._statement(tokens)

    def _statement(self, tokens: list[str], is_loop: bool = False) -> Value:
        sign = next((n for n, token in enumerate(tokens[:4]) if token in (":=", "=")), -1)
        value = self._pipeline(iter(tokens[sign + 1 :]), 0)
        for name in tokens[: max(sign, 0)]:
            self.scopes[-1].variables[name] = Value() if is_loop else value
        # `$all := .Values` reads nothing yet.
        if sign < 0 or len(value.path or ()) > 1:
            self._read(value)
        return value

    def _pipeline(self, tokens: Iterator[str], depth: int) -> Value:
        """Up to the end, or to a `)` and the fields that follow it."""
        function, arguments, piped = "", list[Value](), list[Value]()
        for token in tokens:
            if token[0] == ")":
                return _taken(self._apply(function, [*arguments, *piped]), token.split(".")[1:])
            if token == "|":
                function, arguments, piped = "", [], [self._apply(function, [*arguments, *piped])]
            elif token == "(" and depth < _DEEPEST:
                arguments.append(self._pipeline(tokens, depth + 1))
            elif token[0].isalpha() and not (function or arguments):
                function = token
            else:
                arguments.append(self._operand(token))
        return self._apply(function, [*arguments, *piped])

    def _operand(self, token: str) -> Value:
        scope = self.scopes[-1]
        if token[0] in '"`':
            return Value(text=token[1:-1])
        first, *fields = token.split(".")
        start = scope.variables.get(first, Value()) if first else scope.dot
        return _taken(start, [name for name in fields if name])

    def _apply(self, function: str, arguments: list[Value]) -> Value:
        if not function and len(arguments) == 1:
            return arguments[0]
        if function in ("include", "template") and arguments and arguments[0].text:
            given = arguments[1] if arguments[1:] else Value()
            inclusion = Inclusion(arguments[0].text, given, self._line)
            self.scopes[-1].template.inclusions.append(inclusion)
        result, others = Value(), arguments
        if function in _LOOKS_UP and arguments:
            result, others = self._looked_up(arguments[0], arguments[1:]), arguments[1:]
        elif function == "dig" and len(arguments) > 2:
            result, others = self._looked_up(arguments[-1], arguments[:-2]), arguments[:-1]
        elif function in _PASSES_ON and arguments:
            result, others = arguments[-1], arguments[:-1]
        elif function == "dict":
            pairs = zip(arguments[::2], arguments[1::2], strict=False)
            known = ((k.text, v.path) for k, v in pairs if k.text and v.path is not None)
            result = Value(entries=tuple(known))
        for value in others:
            self._read(value)
        return result

    def _looked_up(self, value: Value, keys: list[Value]) -> Value:
        for key in keys:
            if key.text is None:
                self._read(value)
                return Value()
            value = _taken(value, [key.text])
        return value

    def _read(self, value: Value) -> None:
        if value.path:
            self.scopes[-1].template.reads.append(Read(value.path, self._line))


def _taken(value: Value, fields: list[str]) -> Value:
    return Value(seen_from(value, tuple(fields))) if fields else value


def seen_from(value: Value, path: Path) -> Path | None:
    """Some fields of a value, as fields of the data that the value came from."""
    if value.path is not None:
        return (*value.path, *path)
    start = dict(value.entries).get(path[0]) if path else None
    return None if start is None else (*start, *path[1:])
