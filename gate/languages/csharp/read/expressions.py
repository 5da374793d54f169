"""C#'s expressions."""

from tree_sitter import Node

from gate.languages.csharp import ATTRIBUTE, AWAITED, CLASS_OF, GENERIC, NULLABLE, count_arguments
from gate.languages.csharp.read.type_names import NAMED_TYPES, CSharpTypeNames
from gate.syntax import facts, trees
from gate.syntax.facts import OPAQUE, Expr
from gate.syntax.language import Language
from gate.syntax.reader import Context, Draft
from gate.syntax.scopes import settle
from gate.syntax.trees import operand, operands
from gate.syntax.typed_reader import UNKNOWN_ROOT, Link, Root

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
_FUNCTIONS = ("lambda_expression", "anonymous_method_expression")
_ACCESSES = ("member_access_expression", "member_binding_expression")
_FARTHEST = 80  # nodes that are searched upwards


class CSharpExpressions(CSharpTypeNames):
    THROUGH = frozenset(
        {"parenthesized_expression", "checked_expression", "ref_expression", "with_expression"}
    )

    def __init__(self, language: Language, parsed: trees.Parsed) -> None:
        super().__init__(language, parsed)
        self.defined: dict[str, Draft] = {}  # the latest symbol of each name
        self.returns: dict[int, Expr] = {}  # what a function gives, by the id of its node

    def link(self, node: Node, context: Context) -> Root | Link:
        kind, field = node.type, node.child_by_field_name
        if kind == "identifier":
            name = self.spelling(node)
            root = self.name(name, node, context)
            parameter = root.written == 1 and self.local(
                name, node.start_byte, context, is_type=True
            )
            return Root.given(parameter) if parameter else root
        if kind in _ACCESSES:
            return self._access(node, context)
        if kind == "invocation_expression":
            return self._invocation(node, context)
        if kind in NAMED_TYPES:
            (expr, written), arguments = self.type_name(node, context)
            return Root((*expr, *arguments), written)
        if kind in ("this", "base"):
            return self.this(context, facts.SELF if kind == "this" else facts.SUPER)
        if kind == "conditional_access_expression":
            return Link(operands(node)[-1], (NULLABLE,))
        if kind in ("element_access_expression", "element_binding_expression"):
            holder, index = field("expression") or _tested(node), field("subscript") or node
            is_slice = any(word in self.text(index) for word in ("..", "range", "Range"))
            return Link(holder, (facts.ELEMENT,)) if holder and not is_slice else UNKNOWN_ROOT
        if kind in ("await_expression", "postfix_unary_expression") and (inner := operand(node)):
            return Link(inner, (AWAITED,) if kind == "await_expression" else ())
        if kind in _TYPED_BY:
            return Root.given(self.type_of(field(_TYPED_BY[kind]), context))
        if kind in _LITERALS:
            return Root.given(facts.built_in(_LITERALS[kind]))
        return self._construction(node, context) or super().link(node, context)

    def call(self, arguments: Node | None, *marks: str) -> str:
        if arguments and self.is_conditional(*arguments.byte_range):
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
        name = self.simple_name(node.child_by_field_name("name"))
        if holder is None or not name:
            return UNKNOWN_ROOT
        last = holder.child_by_field_name("name") if holder.type in _ACCESSES else None
        return Link(holder, (*(self.type_arguments(last, context) if last else ()), name))

    def _invocation(self, node: Node, context: Context) -> Root | Link:
        function, arguments = map(node.child_by_field_name, ("function", "arguments"))
        if function is None:
            return UNKNOWN_ROOT
        is_pattern = node.parent is not None and node.parent.type == "constant_pattern"
        if is_pattern and self.text(function) != "nameof":
            return Link(function)  # the grammar takes `is Point(0, 0)` for a call
        if function.type not in ("identifier", "generic_name"):
            return Link(function, (self.call(arguments),))
        name = self.simple_name(function)
        if name == "nameof" or name.startswith("__arglist"):
            return Root.given(facts.built_in("string"))
        expr, written = self.name(name, function, context)
        return Root((*expr, self.call(arguments)), written)

    def _construction(self, node: Node, context: Context) -> Root | None:
        kind, own = node.type, self.container(context)
        if not kind.endswith(
            ("object_creation_expression", "constructor_initializer", "attribute")
        ):
            return None
        arguments = next((c for c in node.children if c.type.endswith("argument_list")), None)
        is_record = own in self.defined and self.defined[own].flags & facts.RECORD
        if kind == "constructor_initializer":
            is_base = any(child.type == "base" for child in node.children)
            may_copy = is_record and is_base and len(operands(arguments)) == 1
            call = facts.call_step(0, ["*"]) if may_copy else self.call(arguments)
            return Root((facts.SUPER if is_base else facts.SYMBOL, own, call), 2)
        if kind == "implicit_object_creation_expression":
            made = facts.then(self.target(node, context), CLASS_OF)
            return Root((*made, self.call(arguments)), len(made))
        name = node.child_by_field_name("name" if kind == "attribute" else "type")
        (expr, written), types = self.type_name(name, context)
        marks = [ATTRIBUTE] if kind == "attribute" else []
        marks += [f"{GENERIC}{count_arguments(types, 1)}"] if types else []
        marks += ["*"] if is_record and self.text(arguments) == "(this)" else []  # a copy
        return Root((*expr, self.call(None if "*" in marks else arguments, *marks)), written)

    def held_by(self, value: Node | None, context: Context) -> Expr:
        """An expression's value. That of a `new` keeps the type's arguments."""
        if value and value.type == "object_creation_expression":
            return self.type_of(value.child_by_field_name("type"), context)
        if value and value.type == "implicit_object_creation_expression":
            return self.target(value, context)
        return self.value_of(value, context)

    def target(self, node: Node, context: Context) -> Expr:
        """The type that the place of a `new()` asks for, where this file spells it."""
        outer = node.parent
        kind = outer.type if outer else ""
        if outer is None:
            return OPAQUE
        if kind == "variable_declarator" and outer.parent:
            return self.type_of(outer.parent.child_by_field_name("type"), context)
        if kind == "property_declaration":
            return self.type_of(outer.child_by_field_name("type"), context)
        if kind == "assignment_expression" and outer.parent:
            left = outer.child_by_field_name("left")
            is_key = outer.parent.type == "initializer_expression"
            is_plain = self.text(outer.child_by_field_name("operator")) in ("=", "??=")
            name = self.text(left) if left and is_plain and not is_key else ""
            local = self.local(name, node.start_byte, context)
            member = self.defined.get(f"{self.container(context)}.{name.removeprefix('this.')}")
            value = local or (settle(member.value) if member else OPAQUE)
            is_written = value[0][0] == facts.TYPE and not facts.is_name(value[-1])
            return value if is_written and not any(map(facts.is_call, value)) else OPAQUE
        for _ in range(_FARTHEST if kind in ("return_statement", "arrow_expression_clause") else 0):
            if outer is None or outer.type in _FUNCTIONS or outer.id in self.returns:
                return self.returns.get(outer.id, OPAQUE) if outer else OPAQUE
            is_setter = outer.type == "accessor_declaration" and not is_getter(outer)
            outer = None if is_setter else outer.parent
        return OPAQUE


def is_getter(accessor: Node) -> bool:
    return any(child.type == "get" for child in accessor.children)


def _tested(binding: Node) -> Node | None:
    """What stands before the `?` of a `?.member` or `?[index]`."""
    node = binding
    for _ in range(_FARTHEST):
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
