"""The form of a question, and of its answer.

A question is a function of a `Codebase` that returns a frozen dataclass with `lines()`. Its
docstring says when to ask it. Its positional parameters are a command's arguments, and those
after `*` are options. Each is a `str`, `int`, `bool`, `Literal` or `Sequence` of text, may be
`| None`, and is `Annotated` with an `About`. The answer's fields are its JSON, and only ever grow.
"""

import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Generic, NamedTuple, Protocol, TypeVar, get_args

from gate.model import plain
from gate.support.errors import GateError

T = TypeVar("T")
U = TypeVar("U")

ANSWER_SCHEMA = 1
REQUIRED = inspect.Parameter.empty


class About(NamedTuple):
    """A parameter's help and bounds."""

    help: str
    metavar: str | None = None
    bounds: tuple[int, int] | None = None
    is_phrase: bool = False  # on the command line, the rest of the words


SymbolName = Annotated[str, About("A symbol's name or id, a file, or FILE:LINE.", "SYMBOL")]
FilePath = Annotated[str, About("A file.", "FILE")]
Under = Annotated[str | None, About("Only this file, folder or glob.", "PATH")]
Words = Annotated[str, About("What to look for.", "WORDS", is_phrase=True)]
Limit = Annotated[int, About("The most entries in each list.", "N", (1, 100_000))]
Depth = Annotated[int, About("The most steps to follow.", "N", (1, 100))]
ProductionOnly = Annotated[bool, About("Leave out tests, samples and generated code.")]


class Answer(Protocol):
    """What a question returns."""

    def lines(self) -> Iterator[str]:
        """The answer as text. Whoever prints the lines makes them safe to print."""


class Parameter(NamedTuple):
    """One argument or option of a question."""

    name: str
    kind: Any
    about: About
    default: Any
    is_option: bool


@dataclass(frozen=True)
class Page(Generic[T]):
    """The first entries of a list, and whether it was cut."""

    items: tuple[T, ...]
    total: int
    truncated: bool

    def section(self, title: str, line: Callable[[T], str] = str, none: str = "") -> Iterator[str]:
        """A heading and a line an entry. An empty list gives `none`, if anything."""
        if not self.total:
            yield from [none] if none else []
            return
        yield f"{title} ({self.total:,})"
        yield from (f"  {line(item)}" for item in self.items)
        if self.truncated:
            yield f"  … {self.total - len(self.items):,} more; raise the limit to see them"


def page(items: Iterable[T], limit: int) -> Page[T]:
    return page_of(list(items), limit, lambda item: item)


def page_of(items: Sequence[T], limit: int, describe: Callable[[T], U]) -> Page[U]:
    """Only the entries that are kept are described, which may be the costly part."""
    return Page(tuple(map(describe, items[:limit])), len(items), len(items) > limit)


def as_data(answer: Answer) -> dict[str, Any]:
    return {"schema": ANSWER_SCHEMA, **plain(answer)}


def parameters(function: Callable[..., Any]) -> list[Parameter]:
    _, *given = inspect.signature(function, eval_str=True).parameters.values()
    return [
        Parameter(p.name, *get_args(p.annotation)[:2], p.default, p.kind is p.KEYWORD_ONLY)  # type: ignore[call-arg]
        for p in given
    ]


def answer_type(function: Callable[..., Any]) -> Any:
    return inspect.signature(function, eval_str=True).return_annotation


def formats(function: Callable[..., Any]) -> list[str]:
    """Those beyond text and JSON, which an answer offers as methods named `as_FORMAT`."""
    return [name[3:] for name in vars(answer_type(function)) if name.startswith("as_")]


def validate(function: Callable[..., Any], values: dict[str, Any]) -> None:
    for parameter in parameters(function):
        value, bounds = values.get(parameter.name), parameter.about.bounds
        name = parameter.name.replace("_", " ")
        if bounds and value is not None and not bounds[0] <= value <= bounds[1]:
            raise GateError(f"the {name} must be from {bounds[0]} to {bounds[1]:,}, not {value}")
        for text in value if isinstance(value, list | tuple) else [value]:
            if isinstance(text, str) and "\0" in text:
                raise GateError(f"the {name} holds a NUL character; remove it")
        if isinstance(value, str) and parameter.default is REQUIRED and not value.strip():
            raise GateError(f"the {name} must not be empty")
