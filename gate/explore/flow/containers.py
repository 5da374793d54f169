"""What lists, maps, object literals and promises hold, and what their methods give."""

from collections.abc import Iterator

from gate.explore.flow.memory import Memory
from gate.explore.flow.values import Builtin, Container, Frame, Value, Values
from gate.support.text import word_set
from gate.syntax.terms import (
    NOTHING,
    Call,
    Constant,
    Derived,
    Index,
    Items,
    Key,
    Store,
    Term,
    either,
    row,
    sequence,
)

_GIVE_ONE = word_set("at find findLast pop popleft shift")
_GIVE_SOME = word_set("concat copy filter reverse slice sort splice toReversed toSorted values")
_VISIT_EACH = word_set(
    "every filter find findIndex findLast findLastIndex flatMap forEach map some sort then toSorted"
)
_ADD_ONE = word_set("add append appendleft push unshift")
_MAX_ITEMS = 200


class Containers:
    """Reads and changes the built-in containers."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._values = memory.values

    def item(self, container: Container, keys: Values) -> Iterator[Value]:
        """What is held under one of some keys; under any, if they are not known."""
        items = container.items
        wanted = [_placed(items, key) for key in keys if isinstance(key, Key)]
        self._memory.provisional_reads += 1
        if len(self._memory.stored.get(items, ())) + len(wanted or items.entries) > _MAX_ITEMS:
            return
        written = {
            key: items.entries[key] for key in wanted or items.entries if key in items.entries
        }
        for store in self._memory.stored.get(items, ()):
            places = [key for key in self._values(store.key) if isinstance(key, Key)]
            # Which of two values under one key is there depends on when the code runs.
            replaced = [written.pop(key, NOTHING) for key in places if wanted]
            is_contested = any(self._values(term, container.frame) for term in replaced)
            # What is added at an unknown place comes after what a literal lists.
            is_there = not set(places).isdisjoint(wanted) if places else not written
            if (is_there or not wanted) and not is_contested:
                yield from self._values(store.value)
        for term in written.values():
            yield from self._values(term, container.frame)
        if not (wanted and written):
            yield from self._values(items.others, container.frame)

    def elements(self, container: Container) -> Iterator[Value]:
        """What a loop gets: a Python mapping's keys, and a JavaScript map's pairs."""
        items = container.items
        if items.kind == "sequence":
            yield from self.item(container, ())
        elif items.kind == "map":
            yield Container(row(items.keys, _contents(items)), container.frame)
        elif items.kind == "mapping":
            yield from self._values(items.keys, container.frame)

    def builtin_result(self, method: Builtin, call: Call, frame: Frame | None) -> Iterator[Value]:
        container, name = method.container, method.name
        items, given = container.items, call.arguments
        if items.kind == "promise":
            if name == "then" and given:
                result = Derived("awaited", Derived("result", given[0]))
                yield Container(Items("promise", others=result), frame)
            elif name in ("catch", "finally"):
                yield container
        elif items.kind in ("mapping", "map") and name in ("get", "pop", "setdefault") and given:
            yield from self.item(container, self._values(given[0], frame))
            yield from self._values(either(given[1:]), frame)
        elif items.kind == "mapping" and name == "copy":
            yield container
        elif name in ("entries", "items"):
            yield Container(sequence(row(items.keys, _contents(items))), container.frame)
        elif name == "keys":
            yield Container(sequence(items.keys), container.frame)
        elif name in _GIVE_ONE:
            yield from self.item(container, ())
        elif name in _GIVE_SOME:
            yield self.reordered(container)
        elif name == "map" and given:
            yield Container(sequence(Derived("result", given[0])), frame)

    def sliced(self, container: Container, start: int, stop: int | None) -> Container:
        listed = list(container.items.entries.values())[start:stop]
        if not container.items.entries:
            return self.reordered(container)
        return Container(row(*listed), container.frame)

    def reordered(self, container: Container) -> Container:
        return Container(sequence(_contents(container.items)), container.frame)

    def visited(self, method: Builtin, position: int) -> Iterator[Value]:
        """What a method passes to the function that it is given."""
        if method.name in _VISIT_EACH and (position == 0 or method.name in ("sort", "toSorted")):
            yield from self.item(method.container, ())

    def note_change(self, method: Builtin, call: Call) -> None:
        items, given = method.container.items, call.arguments
        stores = []
        if method.name in _ADD_ONE and items.kind == "sequence":
            stores = [Store(items, NOTHING, argument) for argument in given]
        elif method.name in ("set", "setdefault") and len(given) == 2:
            stores = [Store(items, given[0], given[1])]
        elif method.name == "update" and given and isinstance(added := given[0], Items):
            stores = [Store(items, Constant(key), v) for key, v in added.entries.items()]
        for store in stores:
            self._memory.store(items, store)


def _placed(items: Items, key: Key) -> Key:
    if isinstance(key, int) and key < 0 and items.kind == "sequence":
        return key + len(items.entries)
    return key


def _contents(items: Items) -> Term:
    return Index(items, NOTHING)
