"""Values that pass through Rust's standard types: pointers, options, collections and iterators."""

import re
from dataclasses import replace

from gate.graph.lookup import Lookup
from gate.graph.members import Site, Want
from gate.graph.sources import Sources
from gate.graph.values import UNKNOWN, Definition, Foreign, Missing, Object, Value
from gate.languages import rust
from gate.languages.rust import BOUNDED, ERASED
from gate.languages.rust.resolve.impls import Impls
from gate.support.text import word_set

_GUARD = "(guard)"  # what a lock gives, with or without a `Result` or a future around it
_INDEXED = "(indexed)"  # an element of a list; or a slice of it, should the index be a range
_PLAIN_POINTERS = word_set("Box Rc Arc Pin Cow")
_POINTERS = _PLAIN_POINTERS | word_set(
    f"Ref RefMut MutexGuard RwLockReadGuard RwLockWriteGuard LazyLock Lazy {_GUARD} {_INDEXED}"
)
_OF_SLICES = re.compile(
    r"array_|as_|align|binary_|chunk|clone_|cmp|concat|contains|copy_|e[nq]|fill|first|get|i[st]|join"
    r"|last|len|ne$|parti|rchunk|repeat|reverse|rotate|r?split|select|sort|st[ar]|swap|to_|windows"
)
# A pointer's own methods come before those of what it points to.
_OF_POINTERS = word_set(
    """
    as_mut as_ref borrow borrow_mut clone cmp deref deref_mut downcast drop eq fmt get_mut get_ref
    get_unchecked_mut hash into into_inner into_iter into_owned into_ref map_unchecked
    map_unchecked_mut ne partial_cmp poll set to_mut to_owned to_string try_into
    """
)
_LISTS = word_set("[] Vec VecDeque HashSet BTreeSet BinaryHeap LinkedList")
_MAPS = word_set("HashMap BTreeMap IndexMap")
_OPTIONS = word_set("Option Result")


def _shapes(types: frozenset[str] | set[str], methods: str, shape: str) -> dict[str, str]:
    return {f"{name}.{method}": shape for name in types for method in methods.split()}


RESULTS = {
    ".clone": "self",
    **_shapes(_OPTIONS, "unwrap expect unwrap_or unwrap_or_else unwrap_or_default", "0"),
    **_shapes(_OPTIONS, "as_ref as_mut cloned copied take filter inspect", "self"),
    **_shapes(_OPTIONS, "ok_or ok_or_else map_err context with_context", "Result 0"),
    **_shapes(_OPTIONS | _LISTS, "iter iter_mut into_iter drain", "Iterator 0"),
    **_shapes(_LISTS, "first last last_mut pop pop_front pop_back", "Option 0"),
    **_shapes(_LISTS, "as_slice to_vec", "self"),
    **_shapes(_MAPS, "get get_mut remove", "Option 1"),
    **_shapes(_MAPS, "values values_mut into_values", "Iterator 1"),
    **_shapes(_MAPS, "keys into_keys", "Iterator 0"),
    **_shapes({"Iterator"}, "next next_back last find nth peek max_by_key min_by_key", "Option 0"),
    **_shapes({"Iterator"}, "rev filter skip take cloned copied peekable by_ref chain", "self"),
    **_shapes({"Iterator"}, "into_iter skip_while take_while", "self"),
    **_shapes({"Mutex", "RwLock"}, "lock read write", f"{_GUARD} 0"),
    **_shapes({"RefCell"}, "borrow borrow_mut", "Ref 0"),
    **_shapes({_GUARD}, "unwrap expect", "self"),
    **_shapes({"OnceLock", "OnceCell"}, "get_or_init", "0"),
    "Option.or": "self",
    "Result.or": "Result 0",
    "Result.ok": "Option 0",
    "Result.unwrap_err": "1",
}


class StandardTypes:
    """Follows a value through the methods and operators of standard types and trait bounds."""

    def __init__(self, lookup: Lookup, sources: Sources, impls: Impls) -> None:
        self._lookup = lookup
        self._sources = sources
        self._impls = impls

    def member(self, site: Site, holder: Foreign, name: str, want: Want, known: Value) -> Value:
        """`known` is what `RESULTS` says of it."""
        if holder.name == "tuple" and name.isdigit():
            return self._lookup.item(holder, int(name))
        if holder.name in (BOUNDED, ERASED):
            return self._bound_member(site, holder, name, want)
        if want.call and holder.name == "Iterator" and name == "enumerate":
            pair = Foreign("tuple", (UNKNOWN, self._lookup.item(holder, 0)))
            return Foreign("func", (Foreign("Iterator", (pair,)),))
        if want.call and holder.name in _LISTS and name in ("get", "get_mut"):
            return Foreign("func", (Foreign("Option", (Foreign(_INDEXED, holder.arguments),)),))
        if want.call and name in self._added_to(holder.name, name):
            return UNKNOWN
        if known is UNKNOWN and _is_pointer(holder):
            return self._pointed_member(site, holder, name, want)
        return known

    def _pointed_member(self, site: Site, pointer: Foreign, name: str, want: Want) -> Value:
        if want.call and name in _OF_POINTERS and pointer.name != _INDEXED:
            return UNKNOWN
        found = self._lookup.step(site, pointer.arguments[0], name, want)
        if pointer.name in _PLAIN_POINTERS:
            return found
        if pointer.name == _INDEXED and not _OF_SLICES.match(name):
            return found
        # It may have more methods of its own, or be something else after all.
        if isinstance(found, Missing):
            return replace(found, foreign=True)
        return found if self._lookup.calls.fits(found, want.call) else UNKNOWN

    def _added_to(self, outside: str, member: str) -> set[str]:
        """What the repository's traits add to a type from outside, in files that have a member."""
        files = self._sources.declaring(f"impl:{outside}", "rust")
        files = sorted({*files} & {*self._sources.declaring(member, "rust")}) if files else []
        own = (i for path in files for i in self._impls.in_file(path) if i.type_name == outside)
        return {name for impl in own if self._impls.target(impl) is None for name in impl.members}

    def _bound_member(self, site: Site, holder: Foreign, name: str, want: Want) -> Value:
        if name == "clone" and want.call:
            return Foreign("func", (holder,))
        found = [self._lookup.step(site, bound, name, want) for bound in holder.arguments]
        if known := [value for value in found if isinstance(value, Definition | Foreign)]:
            return known[0]
        missing = [value for value in found if isinstance(value, Missing)]
        if not missing or len(missing) < len(found):
            return UNKNOWN
        first = max(missing, key=lambda value: (bool(value.doubt), value.foreign))
        # A method may put further bounds on the parameters of its `impl`.
        return Missing(name, first.container, first.doubt, first.foreign or holder.name == BOUNDED)

    def element(self, value: Value) -> Value:
        value = _pointee(value)
        if isinstance(value, Object):
            found = self._lookup.members.find_member(value, "next", Want("call"))
            is_iterator = "Iterator" in self._lookup.lineage(value.path, value.name).outside
            return (
                self._lookup.item(self._lookup.calls.result_of(found, None), 0)
                if found and is_iterator
                else UNKNOWN
            )
        if isinstance(value, Foreign) and value.name in _MAPS:
            return Foreign("tuple", value.arguments[:2])
        return _held_by(value, _LISTS | {"Iterator"})

    def follow(self, value: Value, step: str) -> Value | None:
        """What one of Rust's own steps gives; None for any other."""
        lookup = self._lookup
        if step in (rust.VALUE, rust.FIELDS):
            return self._built(value, step == rust.FIELDS)
        if step in (rust.TRY, rust.AWAIT):
            return (
                value
                if _is_guard(value)
                else _held_by(value, _OPTIONS if step == rust.TRY else {"Future"})
            )
        if step == rust.AS_TYPE:
            bounds = value.arguments if isinstance(value, Foreign) and value.name == BOUNDED else ()
            traits = (
                Definition(b.path, b.name) if isinstance(b, Object) else UNKNOWN for b in bounds
            )
            return Foreign(BOUNDED, tuple(traits))
        if step == rust.DEREF:
            # References are not told from what they refer to, so `*` may or may not reach a target.
            if isinstance(value, Object):
                return value if self._impls.dereferenced(value) is None else UNKNOWN
            return (
                lookup.item(value, 0) if isinstance(value, Foreign) and value.name == "*" else value
            )
        if step == rust.INDEX:
            value = _pointee(value)
            is_map = isinstance(value, Foreign) and value.name in _MAPS
            return (
                lookup.item(value, 1) if is_map else Foreign(_INDEXED, (_held_by(value, _LISTS),))
            )
        if step == rust.SLICE:
            return Foreign("[]", (_held_by(_pointee(value), _LISTS),))
        if step == rust.FAILURE:
            is_result = isinstance(value, Foreign) and value.name == "Result"
            return lookup.item(value, 1) if is_result else UNKNOWN
        if step == rust.PAYLOAD:
            return _held_by(value, _OPTIONS | _LISTS | {"Iterator"})
        return None

    def _built(self, value: Value, wants_fields: bool) -> Value:
        """What a path stands for as a value, or in a literal or a pattern."""
        lookup = self._lookup
        if isinstance(value, Object) and value.how == "class":
            return UNKNOWN
        if not isinstance(value, Definition):
            return value
        for symbol in lookup.symbols(value):
            if symbol.kind == "variant":
                own = Object(value.path, value.name, "exact")
                return own if wants_fields else lookup.value_in(value.path, symbol.value, None)
        made = lookup.instance(value, ())
        return value if made is UNKNOWN and not wants_fields else made


def _is_guard(value: Value) -> bool:
    return isinstance(value, Foreign) and value.name == _GUARD


def _is_pointer(value: Foreign) -> bool:
    return value.name in _POINTERS and len(value.arguments) == 1


def _pointee(value: Value) -> Value:
    while isinstance(value, Foreign) and _is_pointer(value):
        value = value.arguments[0]
    return value


def _held_by(value: Value, names: frozenset[str] | set[str]) -> Value:
    """The first argument of one of some types, or of such a bound."""
    is_bounds = isinstance(value, Foreign) and value.name in (BOUNDED, ERASED)
    for part in value.arguments if is_bounds and isinstance(value, Foreign) else (value,):
        if isinstance(part, Foreign) and part.name in names and part.arguments:
            return part.arguments[0]
    return UNKNOWN
