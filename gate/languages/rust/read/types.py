"""Rust's paths, types and type parameters."""

from collections.abc import Sequence

from tree_sitter import Node

from gate.languages.rust import AS_TYPE, BOUNDED, ERASED, GLOBAL, IN_PATH
from gate.languages.rust.read.macros import unfolded
from gate.support.text import word_set
from gate.syntax import facts
from gate.syntax.facts import OPAQUE, PARAMETER, Expr, built_in
from gate.syntax.language import Language
from gate.syntax.reader import Context
from gate.syntax.scopes import Scope
from gate.syntax.trees import Parsed, operand, operands
from gate.syntax.typed_reader import UNKNOWN_ROOT, Root, TypedReader

SCOPED = word_set("scoped_identifier scoped_type_identifier")
GENERIC = word_set("generic_type generic_type_with_turbofish")
SEGMENTS = word_set("identifier type_identifier self super crate primitive_type")

_ITERATORS = word_set("Iterator IntoIterator DoubleEndedIterator ExactSizeIterator")
_MARKERS = word_set("Send Sync Sized Unpin Copy Clone")
_LONGEST_PATH = 32


class RustTypes(TypedReader):
    def __init__(self, language: Language, parsed: Parsed) -> None:
        super().__init__(language, unfolded(parsed))
        self.block_names: dict[Scope, tuple[str, set[str]]] = {}  # with the block's owner
        self.modules: dict[Scope, str] = {}
        self.concrete: set[str] = set()  # names that are used as no trait can be
        self._is_declaring = False

    def spelling(self, node: Node | None) -> str:
        return self.text(node).removeprefix("r#")

    def holder(self, name: str, context: Context) -> str:
        """The function whose items may include a name, or else the module."""
        scope: Scope | None = context.scope
        while scope is not None and scope not in self.modules:
            owner, names = self.block_names.get(scope, ("", set()))
            if name in names or "*" in names:
                return owner
            scope = scope.parent
        return self.modules[scope] if scope else ""

    def rooted(self, names: Sequence[str], how: str, context: Context, root: str) -> Expr:
        """A path's expression. An empty first name stands for a leading `::`."""
        if not names[0] and len(names) > 1:
            names, how = names[1:], GLOBAL
        return (facts.placed(root, how, self.holder(names[0], context)), *names)

    def segments(self, node: Node | None) -> tuple[list[str], Node | None]:
        """A path's names, and whatever else it begins with."""
        names: list[str] = []
        while node is not None and len(names) < _LONGEST_PATH:
            self.consumed.add(node.id)
            if node.type in SEGMENTS:
                return [self.spelling(node), *names], None
            if node.type in GENERIC:
                node = node.child_by_field_name("type")
            elif node.type in SCOPED:
                names.insert(0, self.take(node.child_by_field_name("name")))
                node = node.child_by_field_name("path")
            else:
                break
        return (names, node) if node else (["", *names], None)

    def path(self, node: Node, context: Context, *, is_type: bool) -> Root:
        names, start = self.segments(node)
        if start is not None:  # `<Type as Trait>::name`, where only an `impl` can say which
            return UNKNOWN_ROOT
        first, *rest = names
        at = node.start_byte
        local = None if rest or is_type else self.local(first, at, context)
        if local is not None:
            return Root.given(local)
        if first == "Self" or (local := self.local(first, at, context, is_type=True)) is not None:
            local = local or self.local("Self::", at, context, is_type=True) or OPAQUE
            if local[0] == PARAMETER and rest:
                local = OPAQUE if is_type else (*local, AS_TYPE)
            return Root(facts.then(local, *rest), len(local))
        if names == ["self"] or names == [""]:
            return UNKNOWN_ROOT
        if rest and (rest[0] in ("new", "builder") or (rest[0][:1].isupper() and not is_type)):
            self.concrete.add(first)
        root = facts.TYPE if is_type else facts.NAME
        return Root(self.rooted(names, IN_PATH if rest else "", context, root), 1)

    def declared_type(self, node: Node | None, context: Context) -> Expr:
        """A type as other code sees it, to which a type parameter is more than its bounds."""
        self._is_declaring = True
        expr = self.type_of(node, context)
        self._is_declaring = False
        return expr

    def read_type(self, node: Node, context: Context) -> Expr:
        kind, field = node.type, node.child_by_field_name
        if kind == "reference_type":
            return self.type_of(field("type"), context)
        if kind in ("pointer_type", "array_type"):
            held = self.type_of(field("type") or field("element"), context)
            return built_in("*" if kind == "pointer_type" else "[]", held)
        if kind == "tuple_type":
            items = [self.type_of(part, context) for part in operands(node)]
            is_grouping = len(items) == 1 and node.children[-2].type != ","
            return items[0] if is_grouping else built_in("tuple", *items)
        if kind in ("abstract_type", "dynamic_type", "bounded_type"):
            return built_in(ERASED, *self.bounds([node], context))
        if kind == "function_type":
            return built_in("func", self.type_of(field("return_type"), context))
        if kind == "primitive_type":
            return built_in(self.text(node))
        if kind in GENERIC or kind in SCOPED or kind == "type_identifier":
            self.concrete.add(self.text(field("type") or node))
            return self.named_type(node, context)
        return OPAQUE

    def named_type(self, node: Node, context: Context) -> Expr:
        name, at = self.text(node), node.start_byte
        if name == "Self":
            key = "Self declared" if self._is_declaring else name
            return self.local(key, at, context, is_type=True) or OPAQUE
        expr = self.path(node, context, is_type=True).expr if name != "_" else OPAQUE
        if expr[0] == PARAMETER:
            return expr[:2] if self._is_declaring else expr
        types = [self.type_of(part, context) for part in type_arguments(node)]
        return facts.then(expr, facts.INSTANCE, *facts.bracketed(types))

    def bounds(self, nodes: Sequence[Node], context: Context) -> list[Expr]:
        """A value of each trait in some lists of bounds."""
        found, pending = [], list(nodes)[::-1]
        while pending:
            node = pending.pop()
            head = self.text(node.child_by_field_name("type") or node).rpartition(":")[2]
            if node.type in ("trait_bounds", "bounded_type"):
                pending += operands(node)[::-1]
            elif node.type in ("abstract_type", "dynamic_type", "higher_ranked_trait_bound"):
                pending += operands(node)[-1:]
            elif node.type == "function_type":
                found.append(self.type_of(node, context))
            elif node.type in GENERIC and head in (*_ITERATORS, "Future"):
                binding = operand(node.child_by_field_name("type_arguments"))
                held = self.type_of(binding and binding.child_by_field_name("type"), context)
                found.append(built_in(head if head == "Future" else "Iterator", held))
            elif node.type in (*GENERIC, *SCOPED, "type_identifier") and head not in _MARKERS:
                trait = self.path(node, context, is_type=True).expr
                found.append(facts.then(trait, facts.INSTANCE))
        return found

    def generics(self, item: Node, context: Context, slots: Sequence[str] | None) -> None:
        """Declare an item's type parameters. `slots` are the arguments of the type that it is for.

        A type's own parameters are its slots, and are asked for with None.
        """
        given = operands(item.child_by_field_name("type_parameters"))
        given = [part for part in given if part.type in ("type_parameter", "const_parameter")]
        names = [self.take(part.child_by_field_name("name")) for part in given]
        slots = names if slots is None else slots
        lists: dict[str, list[Node]] = {}
        for name, part in zip(names, given, strict=True):
            slot = str(slots.index(name)) if name in slots else ""
            self.declare(name, (PARAMETER, slot), context.scope, is_type=True)
            if part.type == "const_parameter":
                self.declare(name, OPAQUE, context.scope)
            lists[name] = part.children_by_field_name("bounds")
        clause = next((part for part in item.children if part.type == "where_clause"), None)
        for predicate in operands(clause):
            if (name := self.text(predicate.child_by_field_name("left"))) in lists:
                lists[name] += predicate.children_by_field_name("bounds")
        consumed, self.consumed = self.consumed, set()  # the bounds are references too
        for name, nodes in lists.items():
            slot = str(slots.index(name)) if name in slots else ""
            bounds = self.bounds(nodes, context)
            known = facts.bracketed([built_in(BOUNDED, *bounds)] if bounds else [])
            self.declare(name, (PARAMETER, slot, *known), context.scope, is_type=True)
        self.consumed = consumed

    def type_of(self, node: Node | None, context: Context) -> Expr:
        consumed, self.consumed = self.consumed, set()  # its names are still to be recorded
        expr = super().type_of(node, context)
        self.consumed = consumed
        return expr


def type_arguments(node: Node | None) -> list[Node]:
    given = operands(node and node.child_by_field_name("type_arguments"))
    return [part for part in given if part.type not in ("lifetime", "type_binding")]
