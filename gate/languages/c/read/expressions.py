"""The expressions, types and local variables of C and C++.

In C a pointer stands for what it points to. In C++ it cannot, since `->` may be an operator.
"""

import re

from tree_sitter import Node

from gate.languages.c import ADDRESS, ANY_ARGUMENTS, ARROW, MAY_COPY, POINTER, STAR
from gate.languages.c.read.declarators import Declarator, bare, qualified_parts, unwrap
from gate.languages.c.read.macros import MacroReader
from gate.support.text import word_set
from gate.syntax import facts
from gate.syntax.facts import OPAQUE, Expr
from gate.syntax.reader import Context
from gate.syntax.trees import operand, operands
from gate.syntax.typed_reader import UNKNOWN_ROOT, Link, Root

RECORDS = word_set("struct_specifier union_specifier enum_specifier class_specifier")

_NAMED_TYPES = word_set("type_identifier qualified_identifier template_type")
_GIVES_ITS_ARGUMENT = re.compile(r"(?:static|dynamic|const|reinterpret)_cast|make_(unique|shared)")
_LITERALS = word_set("number_literal string_literal char_literal true false concatenated_string")
_MOCKS = re.compile(r"(EXPECT|ON)_CALL|MOCK_\w+|SIGNAL|SLOT|offsetof")


class CExpressions(MacroReader):
    NAMES = word_set("identifier namespace_identifier")

    def link(self, node: Node, context: Context) -> Root | Link:
        kind, field = node.type, node.child_by_field_name
        if kind == "identifier" or kind == "type_identifier":
            return self.name(self.text(node), node, context, is_type=kind != "identifier")
        if kind == "field_expression":
            return self._member(node)
        if kind == "call_expression":
            return self._call(node, context)
        if kind in ("subscript_expression", "pointer_expression") and (inner := field("argument")):
            sign = self.text(field("operator"))
            step = facts.ELEMENT if kind[0] == "s" else ADDRESS if sign == "&" else STAR
            return Link(inner, (step,) if self.is_cpp else ())
        if kind in ("cast_expression", "compound_literal_expression"):
            return Root.given(self.type_of(field("type"), context))
        if kind == "this":
            own = self.local(kind, node.start_byte, context) or self.this(context).expr
            return Root.given(facts.then(own, ADDRESS))
        if kind == "new_expression" and (made := field("type")) and made.type in _NAMED_TYPES:
            is_array = field("declarator") is not None
            return Link(
                made, (facts.INSTANCE if is_array else self.call(field("arguments")), ADDRESS)
            )
        if kind == "qualified_identifier":
            return self._qualified(node, context)
        if kind.startswith("template_") and (name := bare(node)):
            return Link(name)
        return super().link(node, context)

    def _member(self, node: Node) -> Root | Link:
        inner, member = node.child_by_field_name("argument"), node.child_by_field_name("field")
        name = bare(member)
        sign = self.text(node.child_by_field_name("operator"))
        if inner is None or name is None or name.type != "field_identifier" or "*" in sign:
            self.consume(member)
            return UNKNOWN_ROOT
        is_arrow = self.is_cpp and sign == "->"
        return Link(inner, (ARROW, self.text(name)) if is_arrow else (self.text(name),))

    def _call(self, node: Node, context: Context) -> Root | Link:
        function, arguments = map(node.child_by_field_name, ("function", "arguments"))
        if function is None:
            return UNKNOWN_ROOT
        last = qualified_parts(function)[-1] if self.is_cpp else None
        if last is not None and last.type == "template_function":
            giver = _GIVES_ITS_ARGUMENT.fullmatch(self.text(bare(last)))
            if giver:
                given = self.type_of(operand(last.child_by_field_name("arguments")), context)
                return Root.given(facts.built_in(f"{giver[1]}_ptr", given) if giver[1] else given)
        if function.type == "identifier" and arguments and _MOCKS.fullmatch(self.text(function)):
            self.unsure.append(arguments.byte_range)  # it names a method as if it were free
        if function.type == "parenthesized_expression":  # a cast, or a way around a macro
            return Link(function, (facts.call_step(0, ["*"]),))
        return Link(function, (self.call(arguments),))

    def _qualified(self, node: Node, context: Context) -> Root:
        first, *rest = (bare(part) for part in qualified_parts(node))
        inner: Node | None = node
        while inner is not None:
            self.consume(inner)
            inner = inner.child_by_field_name("name")
        names = [self.take(part) for part in rest]
        if not all(part and part.type.endswith("identifier") for part in rest):
            return UNKNOWN_ROOT
        is_type = rest[-1] is not None and rest[-1].type == "type_identifier"
        root = facts.TYPE if is_type else facts.NAME
        if first is None:
            return Root((facts.placed(root, "", ""), *names), 1)
        if not first.type.endswith("identifier"):
            return UNKNOWN_ROOT
        local = self.local(self.take(first), node.start_byte, context, is_type=True)
        start = local or (facts.placed(root, "", self.container(context)), self.text(first))
        return Root((*start, *names), len(local) if local else 1)

    def call(self, arguments: Node | None) -> str:
        given = operands(arguments)
        if arguments and self.unseen.within(*arguments.byte_range):
            return facts.call_step(0, ["*"])
        if not self.is_cpp:
            return facts.call_step(len(given))
        if any(argument.type == "parameter_pack_expansion" for argument in given):
            return facts.call_step(0, ["*"])
        may_copy = len(given) == 1 and given[0].type not in _LITERALS
        return facts.call_step(len(given), [MAY_COPY] if may_copy else [])

    def read_type(self, node: Node, context: Context) -> Expr:
        kind, field = node.type, node.child_by_field_name
        if kind == "type_descriptor":
            return self.shaped(self.type_of(field("type"), context), unwrap(field("declarator")))
        if kind in RECORDS:
            return self.type_of(field("name"), context)
        if kind not in _NAMED_TYPES:
            return OPAQUE
        last = qualified_parts(node)[-1]
        value = self.value_of(node, context)
        if value[-1] in (facts.INSTANCE, facts.CLOSE_ARGUMENTS) or value[0] == facts.PARAMETER:
            return value if kind == "type_identifier" else OPAQUE  # a local alias, or a parameter
        return self.instance(
            node, context, operands(last and last.child_by_field_name("arguments"))
        )

    def shaped(self, base: Expr, declarator: Declarator) -> Expr:
        if not declarator.is_plain or base == OPAQUE:
            return OPAQUE
        for _ in range(min(declarator.pointers, 4) if self.is_cpp else 0):
            base = facts.built_in(POINTER, base)
        return base

    def parameters(self, given: Node | None, context: Context) -> tuple[facts.Parameter, ...]:
        found: list[facts.Parameter] = []
        for node in given.children if given else ():
            kind, field = node.type, node.child_by_field_name
            if kind == "identifier":  # as before prototypes, when a call was not checked
                self.declare(self.take(node), OPAQUE, context.scope)
                found += ANY_ARGUMENTS
            elif kind in ("...", "variadic_parameter"):
                found += ANY_ARGUMENTS
            elif kind.endswith("parameter_declaration"):
                declarator, written = unwrap(field("declarator")), self.text(field("type"))
                name = self.take(declarator.name)
                value = self.shaped(self.type_of(field("type"), context), declarator)
                self.declare(name, value, context.scope)
                # A lone word in capitals may be a macro for any number of parameters.
                is_macro = not field("declarator") and len(written) > 2 and written.isupper()
                if is_macro or declarator.is_pack or "initializer_list" in written:
                    found.append(facts.Parameter(name, "rest", True))
                elif written != "void" or field("declarator"):
                    label = name or f"#{len(found) + 1}"
                    found.append(facts.Parameter(label, "positional", kind.startswith("optional")))
        is_unsaid = not self.is_cpp and not operands(given)
        return ANY_ARGUMENTS if is_unsaid else tuple(found)

    def bind(self, declaration: Node, node: Node | None, value: Expr, context: Context) -> None:
        """Declare a local. `value` is what it holds, should its type be `auto`."""
        declarator, written = unwrap(node), declaration.child_by_field_name("type")
        if written is not None and written.type != "placeholder_type_specifier":
            value = self.shaped(self.type_of(written, context), declarator)
        name = declarator.name
        is_many = name is not None and name.type == "structured_binding_declarator"
        for part in operands(name) if is_many else filter(None, [name]):
            self.declare(
                self.take(part),
                OPAQUE if is_many or declarator.function else value,
                context.scope,
                0 if declaration.type == "field_declaration" else part.start_byte,
                is_type=declaration.type == "type_definition",
            )

    def initialize(self, written: Node | None, node: Node, context: Context) -> None:
        """The constructor that a variable's declarator calls, and the fields that it names."""
        declarator, given = unwrap(node), node.child_by_field_name("value")
        if given is not None and given.type == "initializer_list":
            self._designators(given, self.type_of(written, context), declarator.arrays, context)
        is_object = not (declarator.pointers or declarator.is_reference)
        if not (self.is_cpp and is_object and written and written.type in _NAMED_TYPES):
            return
        if declarator.function:  # `Shape shape(width);` reads as a prototype
            given = declarator.function.child_by_field_name("parameters")
        if given is None or given.type in ("argument_list", "initializer_list", "parameter_list"):
            root = self._unroll(written, context, self.consumed)
            if root.written == 1 and (operands(given) or not declarator.function):
                span = written.start_byte, node.end_byte
                self.record((*root.expr, self.call(given)), 1, span, context)

    def _designators(self, literal: Node, holder: Expr, arrays: int, context: Context) -> None:
        pending = [(literal, holder, arrays)]
        while pending:
            literal, holder, arrays = pending.pop()
            for entry in operands(literal) if holder != OPAQUE and len(holder) < 20 else ():
                if entry.type == "initializer_list" and arrays:
                    pending.append((entry, holder, arrays - 1))
                elif entry.type == "initializer_pair":
                    inner = holder
                    for part in entry.children_by_field_name("designator"):
                        if part.type == "field_designator":
                            inner = (*inner, self.text(operand(part)))
                            self.record(inner, len(inner) - 1, part.byte_range, context)
                    value = entry.child_by_field_name("value")
                    pending += [(value, inner, 0)] if value else []

    def on_binding(self, node: Node, kind: str) -> None:
        context, field = self.context, node.child_by_field_name
        if kind == "nothing":
            self.consume_all(node)
        elif kind == "literal" and (value := field("value")):
            self._designators(value, self.type_of(field("type"), context), 0, context)
        elif kind == "member" and (name := bare(operand(node))) and not name.child_count:
            place = facts.placed(facts.NAME, "", self.container(context))
            expr = (place, self.text(name), self.call(operands(node)[-1]))
            self.record(expr, 1, node.byte_range, context)

    def on_scope(self, node: Node, kind: str) -> None:
        inner, field = self.enter_scope(node, "block"), node.child_by_field_name
        if kind == "template":
            for name in self.template_parameters(node):
                for is_type in (False, True):
                    self.declare(self.take(name), OPAQUE, inner.scope, is_type=is_type)
        elif kind == "loop":
            each = self.value_of(field("right"), inner, facts.ELEMENT)
            self.bind(node, field("declarator"), each, inner)
        elif kind == "parameters":
            inner = inner._replace(local=True)
            self.enter(*node.byte_range, inner)
            self.parameters((field("declarator") or node).child_by_field_name("parameters"), inner)
            captured = (part.child_by_field_name("left") for part in operands(field("captures")))
            for name in (*filter(None, captured), *self.template_parameters(node)):
                for is_type in (False, True):
                    self.declare(self.take(name), OPAQUE, inner.scope, is_type=is_type)

    def template_parameters(self, node: Node) -> list[Node | None]:
        field = "parameters" if node.type == "template_declaration" else "template_parameters"
        names = []
        for parameter in operands(node.child_by_field_name(field)):
            if parameter.type == "template_template_parameter_declaration":
                parameter = operands(parameter)[-1]
            is_type = "type_parameter" in parameter.type
            declarator = parameter.child_by_field_name("declarator")
            names.append(operand(parameter) if is_type else unwrap(declarator).name)
        return names

    def refer(self, root: Root, node: Node, context: Context) -> None:
        expr, written = root
        # Of an unknown value, only a method's call is worth keeping, to be guessed at by name.
        is_unknown = expr[0] == OPAQUE[0] and not (
            self.is_cpp and any(map(facts.is_call, expr[3:]))
        )
        if written < len(expr) and not is_unknown:
            self.record(expr, written, node.byte_range, context)
