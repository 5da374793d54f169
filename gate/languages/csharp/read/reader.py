"""C#'s declarations."""

import re

from tree_sitter import Node

from gate.languages import csharp
from gate.languages.csharp.read.bindings import CSharpBindings, Given, initializer
from gate.support.text import from_bytes
from gate.syntax import facts, trees
from gate.syntax.facts import OPAQUE, Expr
from gate.syntax.language import Language
from gate.syntax.reader import Context, Draft
from gate.syntax.scopes import Scope
from gate.syntax.trees import operand, operands
from gate.syntax.typed_reader import Root

_FLAGS = {
    "static": facts.STATIC,
    "const": facts.STATIC,
    "async": facts.ASYNC,
    "override": facts.OVERRIDES,
    "partial": csharp.PARTIAL,
}
_CLASS_KINDS = {"interface": "interface", "enum": "enum", "struct": "struct", "union": "struct"}
_ACCESS = frozenset({"public", "protected", "internal"})


class CSharpReader(CSharpBindings):
    def __init__(self, language: Language, parsed: trees.Parsed) -> None:
        super().__init__(language, parsed)
        self._primary: dict[str, list[Given]] = {}  # the parameters of primary constructors
        self._extension: tuple[int, Expr] = (0, OPAQUE)  # the last block's end, and what it extends
        self._namespaces: set[str] = set()
        self._types: list[tuple[str, str, int]] = []  # each top one's name, namespace and flags

    def finish(self) -> None:
        hidden = b" ".join(self.source[start:end] for start, end in self.unread)
        self.own = {
            "namespaces": sorted(self._namespaces),
            "types": self._types,
            "conditions": [branch[:3] for branch in self.branches],
            "defines": re.findall(r"(?m)^\s*#\s*define\s+(\w+)", from_bytes(self.source))
            if self.branches
            else [],
            "unread": sorted(set(re.findall(r"\w+", from_bytes(hidden)))),
        }

    def on_namespace(self, node: Node, _: str) -> None:
        name = node.child_by_field_name("name")
        if name is not None:
            self.consume_all(name)
            words = re.findall(r"\w+", self.text(name))
            space = ".".join(filter(None, [self.space_at(node.start_byte), *words]))
            end = node.end_byte if node.type == "namespace_declaration" else len(self.source) + 1
            self.enter_space(space, node.start_byte, end)
            self._namespaces.add(space)

    def on_import(self, node: Node, _: str) -> None:
        alias, written = node.child_by_field_name("name"), operands(node)[-1:]
        words, context = {child.type for child in node.children}, self.context
        if not written or written[0] == alias:
            return
        if written[0].type.endswith(("name", "identifier")):
            (expr, _first), arguments = self.type_name(written[0], context)
            expr = (*expr, *arguments)
        else:
            expr = self.type_of(written[0], context)
        space = self.space_at(node.start_byte)
        if facts.is_named(expr) and facts.place_of(expr[0])[1] != csharp.IN_USING:
            expr = (facts.placed(facts.TYPE, space, csharp.IN_USING), *expr[1:])
        # The manner says where it holds, and whether it brings in the members of a type.
        manner = (
            f"{'static' if 'static' in words else 'always'} {'*' if 'global' in words else space}"
        )
        self.add_use(node, expr, self.take(alias) or "*", manner)

    def on_definition(self, node: Node, kind: str) -> None:
        if kind == "field":
            self._fields(node)
        elif kind == "extension":
            self._extension_block(node)
        elif not (name := self._leaf(node)):
            return
        elif kind == "class":
            self._class(node, name)
        elif kind == "constant":
            own = (facts.SYMBOL, self.container(self.context), facts.INSTANCE)
            value = node.child_by_field_name("value")
            self._declared(node, name, kind, value, facts.STATIC)[0].value = own
        elif kind == "property":
            self._property(node, name)
        else:
            self._function(node, name, kind)

    def _leaf(self, node: Node) -> str:
        field, kind = node.child_by_field_name, node.type
        if kind == "indexer_declaration":
            return csharp.INDEXER
        if kind.endswith("operator_declaration"):
            written = self.text(field("operator") or field("type"))
            words = re.findall(r"\w+", written.partition("<")[0])
            return f"operator {words[-1] if words else written}"
        name = self.take(field("name"))
        if kind == "constructor_declaration":
            if name != self.context.owner.rpartition(".")[2]:
                return ""  # a call, which a branch of an `#if` has left outside any method
            return f"static {name}" if "static" in self._modifiers(node) else name
        return f"~{name}" if kind == "destructor_declaration" else name

    def _modifiers(self, node: Node) -> set[str]:
        return {self.text(child) for child in node.children if child.type == "modifier"}

    def _flags(self, node: Node) -> int:
        words, holder = self._modifiers(node), self.defined.get(self.context.owner)
        flags = 0
        for word in words & _FLAGS.keys():
            flags |= _FLAGS[word]
        is_open = holder and holder.kind in ("interface", "enum")
        is_open = is_open or node.type == "parameter"
        if any(child.type == "explicit_interface_specifier" for child in node.children):
            return flags | csharp.EXPLICIT
        is_offered = "private" not in words and (is_open or words & {"public", "protected"})
        if is_offered and (holder is None or holder.flags & facts.PUBLIC):
            flags |= facts.PUBLIC
        is_private = holder and not is_offered and not words & _ACCESS
        return flags | (csharp.PRIVATE if is_private or "file" in words else 0)

    def _declared(
        self,
        node: Node,
        name: str,
        kind: str,
        body: Node | None,
        flags: int = 0,
        whole: Node | None = None,
    ) -> tuple[Draft, Context]:
        """A symbol with its modifiers and type parameters. Its signature follows its attributes."""
        lists = [child for child in node.children if child.type == "attribute_list"]
        names = (mark.child_by_field_name("name") for marks in lists for mark in operands(marks))
        attributes = [self.peek_type_name(n, self.context)[0].expr for n in names if n]
        head = next((c for c in node.children if c not in lists and not c.is_extra), node)
        draft, inner = self.add(
            node, name, kind, body, flags | self._flags(node), head=head, whole=whole
        )
        draft.decorators, draft.body = attributes, min(draft.body, draft.end)
        self.defined[draft.name] = draft
        count = self._type_parameters(node, draft, inner)
        if kind in facts.CLASS_KINDS or kind == "type":
            draft.flags |= count * csharp.ARITY
            if not draft.parent:
                self._types.append((name, self.space_at(node.start_byte), draft.flags))
        elif node.start_byte < self._extension[0] and not draft.flags & facts.LOCAL:
            draft.flags |= csharp.EXTENDS
            draft.bases = [facts.built_in("this", self._extension[1])]
        return draft, inner

    def _type_parameters(self, node: Node, owner: Draft | None, inner: Context) -> int:
        lists = (child for child in node.children if child.type == "type_parameter_list")
        names = [p.child_by_field_name("name") for given in lists for p in operands(given)]
        clauses = [c for c in node.children if c.type == "type_parameter_constraints_clause"]
        limits = {self.spelling(operand(clause)): operands(clause)[1:] for clause in clauses}
        for name in names:  # a bound may name any of them
            self.declare(self.take(name), (facts.PARAMETER, ""), inner.scope, is_type=True)
        for index, name in enumerate(names):
            types = [p.child_by_field_name("type") for p in limits.get(self.spelling(name), ())]
            bounds = [self.type_of(written, inner) for written in types if written]
            if owner:
                self.type_parameter(name, owner, index, bounds[:1], inner)
        return len(names)

    def _class(self, node: Node, name: str) -> None:
        words, body = {child.type for child in node.children}, node.child_by_field_name("body")
        kind = next((_CLASS_KINDS[word] for word in words & _CLASS_KINDS.keys()), "class")
        draft, inner = self._declared(node, name, kind, body)
        listed = [part for c in node.children if c.type == "base_list" for part in operands(c)]
        bases = [self.type_of(part, inner) for part in listed if part.type != "argument_list"]
        draft.bases = [facts.built_in(csharp.ENUM_BASE)] if kind == "enum" else bases
        if "record" in words:
            draft.flags |= facts.RECORD
            draft.bases = [*bases, facts.built_in(csharp.RECORD_BASE)]
        if "union" in words or any(draft.start < start < draft.body for start, _ in self.unread):
            draft.flags |= facts.OPEN
        given = next((child for child in node.children if child.type == "parameter_list"), None)
        if given is not None:
            self._primary_constructor(draft, given, inner)
        for part in listed[:2]:
            if part.type == "primary_constructor_base_type":
                self.use_type(part.child_by_field_name("type"), inner)
                self._base_call(draft.name, part.children[-1], inner)
            elif part.type == "argument_list":
                self._base_call(draft.name, part, inner)

    def _base_call(self, cls: str, arguments: Node, inner: Context) -> None:
        """Its arguments see the class's members, and before them the parameters."""
        self.refer(Root((facts.SUPER, cls, self.call(arguments)), 2), arguments, inner)
        scope = self.enter_scope(arguments, "block", inner).scope
        self.contain(scope, cls)
        self._see_primary(cls, scope)

    def _primary_constructor(self, cls: Draft, given: Node, inner: Context) -> None:
        """Its parameters are seen by all the class. Those of a record are properties too."""
        found = self._primary[cls.name] = self.parameters(given, inner)
        cls.parameters = self._signature_of(given, found)
        cls.flags |= csharp.HAS_CONSTRUCTOR
        outer, self.context = self.context, self.enter_scope(given, "class", inner)
        self.contain(self.context.scope, cls.name)
        for (name, _, _), value, node in found:
            if name and cls.flags & facts.RECORD:
                self._declared(node, name, "property", None)[0].value = value
            else:
                self.offer(cls.name, name, value)
        self.context = outer

    def _see_primary(self, cls: str, scope: Scope) -> None:
        for (name, _, _), value, _ in self._primary.get(cls, ()):
            self.declare(name, value, scope)

    def _signature_of(
        self, given: Node | None, found: list[Given]
    ) -> tuple[facts.ParameterRow, ...]:
        parameters = tuple(parameter for parameter, _, _ in found)
        if given and self.is_conditional(*given.byte_range):
            return (*parameters[:1], ("", "rest", True), ("", "keywords", True))
        # `params` may be given by name too.
        return (*parameters, *((n, "keyword", True) for n, kind, _ in parameters if kind == "rest"))

    def _function(self, node: Node, name: str, kind: str) -> None:
        field = node.child_by_field_name
        is_constructor = node.type == "constructor_declaration" and not name.startswith("static ")
        body = next(
            (c for c in node.children if c.type == "constructor_initializer"), field("body")
        )
        draft, inner = self._declared(
            node, name, kind, body, facts.CONSTRUCTOR if is_constructor else 0
        )
        found = self.bind_parameters(field("parameters"), inner)
        result = self.declared_type(field("returns") or field("type"), inner)
        if kind == "type":
            draft.value = facts.built_in("func", result)
            return
        draft.parameters, draft.value = self._signature_of(field("parameters"), found), result
        is_async = draft.flags & facts.ASYNC
        self.returns[node.id] = facts.then(result, csharp.AWAITED) if is_async else result
        if is_constructor and draft.parent in self.defined:
            self.defined[draft.parent].flags |= csharp.HAS_CONSTRUCTOR
        if found and "this" in self._modifiers(found[0][2]):
            draft.flags |= csharp.EXTENDS | facts.RECEIVER
            draft.bases = [facts.built_in("this", found[0][1])]
        if any(
            draft.start < start < draft.body or draft.start == start for start, _ in self.unread
        ):
            draft.flags |= facts.WRAPPED

    def _property(self, node: Node, name: str) -> None:
        field = node.child_by_field_name
        draft, inner = self._declared(node, name, "property", field("accessors") or field("value"))
        self.bind_parameters(field("parameters"), inner)
        draft.value = self.returns[node.id] = self.declared_type(field("type"), inner)
        if field("accessors") and (value := field("value")):
            self._see_primary(draft.parent, self.enter_scope(value, "block", inner).scope)

    def _fields(self, node: Node) -> None:
        declaration = next((c for c in node.children if c.type == "variable_declaration"), None)
        self.consume(declaration)
        value = self.type_of(
            written := declaration and declaration.child_by_field_name("type"), self.context
        )
        declarators = [part for part in operands(declaration) if part.type == "variable_declarator"]
        kind = "constant" if "const" in self._modifiers(node) else "field"
        for declarator in declarators:
            if not (name := self.take(declarator.child_by_field_name("name"))):
                continue  # the parser made it up, to get past an error
            whole = node if len(declarators) == 1 else declarator
            draft, inner = self._declared(node, name, kind, initializer(declarator), whole=whole)
            draft.value = value
            self.use_type(written, inner if whole == node else self.context)
            self._see_primary(draft.parent, inner.scope)

    def _extension_block(self, node: Node) -> None:
        """Its members belong to the class around it, and see its receiver."""
        inner = self.enter_scope(node, "block")
        self._type_parameters(node, None, inner)
        for receiver in (child for child in node.children if child.type == "receiver_parameter"):
            value = self.type_of(receiver.child_by_field_name("type"), inner)
            self.declare(self.take(receiver.child_by_field_name("name")), value, inner.scope)
            self._extension = (node.end_byte, value)
