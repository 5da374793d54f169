"""What a Python annotation says of a value, whether it is quoted or not."""

import re
from collections.abc import Callable

from gate.support.text import word_set
from gate.syntax.terms import NOTHING, Attribute, Derived, Items, Term, either, row, sequence

_TOKEN = re.compile(r"#.*|([\w.]+|[\[\],|])")
_MAX_TOKENS = 120
_SEQUENCES = word_set(
    """
    AbstractSet AsyncGenerator AsyncIterable AsyncIterator Collection Deque FrozenSet Generator
    Iterable Iterator List MutableSequence MutableSet Sequence Set deque frozenset list set
    """
)
_MAPPINGS = word_set(
    "ChainMap DefaultDict Dict Mapping MutableMapping OrderedDict defaultdict dict"
)
_QUALIFIERS = word_set("Annotated ClassVar Final InitVar NotRequired Optional ReadOnly Required")
_MANAGERS = word_set(
    "AbstractAsyncContextManager AbstractContextManager AsyncContextManager ContextManager"
)
# These leave open which function or object is meant.
_SILENT = re.compile(
    r"""["']?(\w+\.)*(Optional\[(\w+\.)*)?(Callable\b.*|Any|object|Final|TypeAlias)["']?""",
    re.DOTALL,
)


def described(annotation: str, look_up: Callable[[str], Term], own: Term) -> Term | None:
    """A value of a type, or None where it says nothing. `own` is what `Self` stands for."""
    if not annotation or _SILENT.fullmatch(annotation):
        return None
    tokens = [token for token in _TOKEN.findall(annotation) if token]
    return NOTHING if len(tokens) > _MAX_TOKENS else _Parser(tokens, look_up, own).union()


class _Parser:
    """Reads the tokens of one annotation."""

    def __init__(self, tokens: list[str], look_up: Callable[[str], Term], own: Term) -> None:
        self._tokens = tokens[::-1]
        self._look_up = look_up
        self._own = own

    def union(self) -> Term:
        options = [self._one()]
        while self._take("|"):
            options.append(self._one())
        return either(options)

    def _take(self, token: str) -> bool:
        return self._tokens[-1:] == [token] and bool(self._tokens.pop())

    def _one(self) -> Term:
        is_named = bool(self._tokens) and self._tokens[-1] not in "[],|"
        name = self._tokens.pop() if is_named else ""
        arguments: list[Term] = []
        is_open = False
        if self._take("["):
            while not arguments or self._take(","):
                is_open = is_open or self._tokens[-1:] == ["..."]
                arguments.append(self.union())
            self._take("]")
        return self._applied(name, arguments, is_open)

    def _applied(self, name: str, arguments: list[Term], is_open: bool) -> Term:
        leaf = name.rpartition(".")[2]
        if leaf in ("", "None", "Literal", "Callable"):
            return NOTHING
        if leaf == "Self":
            return self._own
        first, *rest = name.split(".")
        named = self._look_up(first)
        for step in rest:
            named = Attribute(named, step)
        instance = Derived("instance", named)
        return either([instance, _standard(leaf, arguments, is_open)]) if arguments else instance


def _standard(name: str, arguments: list[Term], is_open: bool) -> Term:
    """A value of one of the standard library's generic types."""
    if name in _QUALIFIERS:
        return arguments[0]
    if name == "Union":
        return either(arguments)
    if name in ("type", "Type"):
        return Derived("class", arguments[0])
    if name in ("tuple", "Tuple"):
        return sequence(arguments[0]) if is_open else row(*arguments)
    if name in _SEQUENCES:
        return sequence(arguments[0])
    if name in _MAPPINGS:
        return Items("mapping", others=arguments[-1], keys=arguments[0])
    if name in ("Awaitable", "Coroutine", "Future", "Task"):
        return Items("promise", others=arguments[-1])
    return Items("manager", others=arguments[0]) if name in _MANAGERS else NOTHING
