"""Reading C#: its namespaces, usings and expressions."""

import re

from tree_sitter import Node

from gate.languages import csharp
from gate.languages.csharp.read.declarations import Declarations
from gate.languages.csharp.read.directives import Conditionals
from gate.languages.csharp.read.keys import Keys
from gate.languages.csharp.read.targets import FARTHEST, Targets
from gate.languages.csharp.read.tokens import CONTAINERS
from gate.languages.csharp.read.type_names import NAMED_TYPES, TypeNames
from gate.languages.csharp.read.variables import Variables
from gate.syntax import facts, trees
from gate.syntax.facts import Expr
from gate.syntax.language import Language
from gate.syntax.reader import Context
from gate.syntax.trees import operand, operands
from gate.syntax.typed_reader import UNKNOWN_ROOT, Link, Root, TypedReader

_LITERALS = {
    **{f"{form}string_literal": "string" for form in ("", "verbatim_", "raw_")},
    "interpolated_string_expression": "string",
    "typeof_expression": "Type",
    "integer_literal": "int",
    "boolean_literal": "bool",
}
_TYPED_BY = {
    "cast_expression": "type",
    "as_expression": "right",
    "default_expression": "type",
    "array_creation_expression": "type",
}
_CONSTRUCTIONS = ("object_creation_expression", "constructor_initializer", "attribute")
_ACCESSES = ("member_access_expression", "member_binding_expression")


class CSharpReader(TypedReader):
    """Reads one C# file into facts."""

    CONTAINERS = CONTAINERS
    COMMENT = re.compile(r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*[\s\S]*?\*/|(?m:^[ \t]*#.*)')
    THROUGH = frozenset(
        {"parenthesized_expression", "checked_expression", "ref_expression", "with_expression"}
    )

    def __init__(self, language: Language, parsed: trees.Parsed) -> None:
        super().__init__(language, parsed)
        self._namespaces: set[str] = set()
        self._conditionals = Conditionals(parsed)
        self._types = types = TypeNames(self)
        self._targets = targets = Targets(self)
        self._variables = Variables(self, types, targets)
        self._declarations = Declarations(self, types, targets, self._variables, self._conditionals)
        self.on_definition, self.on_binding = self._declarations.define, self._variables.bind
        self.on_types, self.on_keys = types.use_all, Keys(self, types, targets).record

    def finish(self) -> None:
        declared = {"namespaces": sorted(self._namespaces), "types": self._declarations.top_types}
        self.own = declared | self._conditionals.notes()

    def on_scope(self, node: Node, kind: str) -> None:
        self._variables.open_scope(node, kind)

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
            expr = self._types.type_name(written[0], context).whole().expr
        else:
            expr = self.type_of(written[0], context)
        space = self.space_at(node.start_byte)
        if facts.is_named(expr) and facts.place_of(facts.root(expr))[1] != csharp.IN_USING:
            expr = (facts.placed(facts.TYPE, space, csharp.IN_USING), *facts.parts(expr))
        # Its use says whether it brings in the members of a type, and where it holds.
        manner = "static" if "static" in words else "always"
        extent = "*" if "global" in words else space
        self.add_use(node, expr, self.take(alias) or "*", f"{manner} {extent}")

    def on_label(self, node: Node, _: str) -> None:
        if node.type == "argument":
            self.consume(node.child_by_field_name("name"))
        elif all(child.type != "case" for child in node.children):
            self.consume(operand(node))

    def spelling(self, node: Node | None) -> str:
        return self.text(node).removeprefix("@")

    def read_type(self, node: Node, context: Context) -> Expr:
        return self._types.read(node, context)

    def link(self, node: Node, context: Context) -> Root | Link:
        kind, field = node.type, node.child_by_field_name
        if kind == "identifier":
            name = self.spelling(node)
            root = self.name(name, node, context)
            is_free = root.written == facts.SUBJECT
            parameter = is_free and self.local(name, node.start_byte, context, is_type=True)
            return Root.given(parameter) if parameter else root
        if kind in _ACCESSES:
            return self._access(node, context)
        if kind == "invocation_expression":
            return self._invocation(node, context)
        if kind in NAMED_TYPES:
            return self._types.type_name(node, context).whole()
        if kind in ("this", "base"):
            return self.this(context, facts.SELF if kind == "this" else facts.SUPER)
        if kind == "conditional_access_expression":
            return Link(operands(node)[-1], (csharp.NULLABLE,))
        if kind in ("element_access_expression", "element_binding_expression"):
            holder, index = field("expression") or _tested(node), field("subscript") or node
            is_slice = any(word in self.text(index) for word in ("..", "range", "Range"))
            return Link(holder, (facts.ELEMENT,)) if holder and not is_slice else UNKNOWN_ROOT
        if kind in ("await_expression", "postfix_unary_expression") and (inner := operand(node)):
            return Link(inner, (csharp.AWAITED,) if kind == "await_expression" else ())
        if kind in _TYPED_BY:
            return Root.given(self.type_of(field(_TYPED_BY[kind]), context))
        if kind in _LITERALS:
            return Root.given(facts.built_in(_LITERALS[kind]))
        return self._construction(node, context) or super().link(node, context)

    def call(self, arguments: Node | None, *marks: str) -> str:
        if arguments and self._conditionals.is_conditional(*arguments.byte_range):
            return facts.call_step(0, ("*", "**", *marks))
        positional, named = 0, list[str]()
        for argument in operands(arguments):
            name = argument.child_by_field_name("name")
            if name is None:
                # Names before an unnamed argument stand in their own places.
                positional, named = positional + len(named) + 1, []
            elif all(child.type != "=" for child in argument.children):
                named.append(self.spelling(name))
        return facts.call_step(positional, (*named, *marks))

    def _access(self, node: Node, context: Context) -> Root | Link:
        holder = node.child_by_field_name("expression") or _tested(node)
        name = self._types.simple_name(node.child_by_field_name("name"))
        if holder is None or not name:
            return UNKNOWN_ROOT
        last = holder.child_by_field_name("name") if holder.type in _ACCESSES else None
        return Link(holder, (*(self._types.type_arguments(last, context) if last else ()), name))

    def _invocation(self, node: Node, context: Context) -> Root | Link:
        function, arguments = map(node.child_by_field_name, ("function", "arguments"))
        if function is None:
            return UNKNOWN_ROOT
        is_pattern = node.parent is not None and node.parent.type == "constant_pattern"
        if is_pattern and self.text(function) != "nameof":
            return Link(function)  # the grammar takes `is Point(0, 0)` for a call
        if function.type not in ("identifier", "generic_name"):
            return Link(function, (self.call(arguments),))
        name = self._types.simple_name(function)
        if name == "nameof" or name.startswith("__arglist"):
            return Root.given(facts.built_in("string"))
        expr, written = self.name(name, function, context)
        return Root((*expr, self.call(arguments)), written)

    def _construction(self, node: Node, context: Context) -> Root | None:
        kind = node.type
        if not kind.endswith(_CONSTRUCTIONS):
            return None
        own = self.container(context)
        arguments = next((c for c in node.children if c.type.endswith("argument_list")), None)
        is_record = (cls := self._targets.defined.get(own)) and cls.flags & facts.RECORD
        if kind == "constructor_initializer":
            is_base = any(child.type == "base" for child in node.children)
            may_copy = is_record and is_base and len(operands(arguments)) == 1
            call = facts.call_step(0, ["*"]) if may_copy else self.call(arguments)
            return Root((facts.SUPER if is_base else facts.SYMBOL, own, call), facts.FIRST_STEP)
        if kind == "implicit_object_creation_expression":
            made = facts.then(self._targets.target(node, context), csharp.CLASS_OF)
            return Root((*made, self.call(arguments)), len(made))
        name = node.child_by_field_name("name" if kind == "attribute" else "type")
        (expr, written), types = self._types.type_name(name, context)
        marks = [csharp.ATTRIBUTE] if kind == "attribute" else []
        marks += [f"{csharp.GENERIC}{csharp.count_arguments(types, 1)}"] if types else []
        marks += ["*"] if is_record and self.text(arguments) == "(this)" else []  # a copy
        return Root((*expr, self.call(None if "*" in marks else arguments, *marks)), written)


def _tested(binding: Node) -> Node | None:
    """What stands before the `?` of a `?.member` or `?[index]`."""
    node = binding
    for _ in range(FARTHEST):
        outer = node.parent
        if outer is None or not outer.type.endswith("expression"):
            break
        if outer.type == "initializer_expression":
            break
        tested = outer.child_by_field_name("condition")
        if outer.type == "conditional_access_expression" and tested != node:
            return tested
        node = outer
    return None
