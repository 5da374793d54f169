"""The functions, variables and type names of C and C++."""

import re
from typing import TYPE_CHECKING

from tree_sitter import Node

from gate.languages.c import ANY_ARGUMENTS, PROTOTYPE
from gate.languages.c.read import gaps
from gate.languages.c.read.declarators import Declarator, specifiers, unwrap
from gate.languages.c.read.expressions import RECORDS, ExpressionReader
from gate.languages.c.read.hidden import HiddenText
from gate.languages.c.read.records import RecordReader
from gate.languages.c.read.variables import VariableReader
from gate.support.text import from_bytes
from gate.syntax import facts
from gate.syntax.facts import OPAQUE
from gate.syntax.trees import Span, operand, operands

if TYPE_CHECKING:
    from gate.languages.c.read.reader import CReader


_HAS_FIXTURE = ("_F", "_P", "_METHOD", "_FIXTURE", "TYPED_TEST")


class DeclarationReader:
    """Defines a symbol for each function, variable, type name and test."""

    def __init__(
        self,
        reader: "CReader",
        hidden: HiddenText,
        expressions: ExpressionReader,
        variables: VariableReader,
        records: RecordReader,
    ) -> None:
        self._reader, self._text = reader, reader.text
        self._hidden = hidden
        self._expressions = expressions
        self._variables = variables
        self._records = records

    def on_definition(self, node: Node, kind: str) -> None:
        if kind == "function":
            self._definition(node)
        elif kind == "declaration":
            self._declaration(node)
        elif kind == "record":
            self._records.read_record(node)
        elif kind == "constant":
            self._records.read_constant(node)
        elif kind == "namespace":
            self._records.read_namespace(node)
        elif kind == "alias":
            self._alias(node)
        elif node.named_child_count:
            self._macro_call(node)

    def _macro_call(self, node: Node) -> None:
        """A macro in the place of a declaration, which may declare anything."""
        self._hidden.unread.append(node.byte_range)
        if holder := self._records.class_named(self._reader.context.owner):
            holder.flags |= facts.OPEN

    def _definition(self, node: Node) -> None:
        reader = self._reader
        field = node.child_by_field_name
        declarator, body = self._declarator(field("declarator")), field("body")
        masks = self._hidden.unseen.within(node.start_byte, node.start_byte + 1)
        is_block = bool(masks and body and (node.text or b"").startswith(gaps.BLOCK_HEAD[:4]))
        if is_block and body and not reader.context.local:
            return self._block(node, body)
        if reader.context.local or not self._is_function(node, declarator):
            inner = reader.enter_scope(node, "block", reader.context._replace(local=True))
            self._variables.parameters(_parameter_list(declarator), inner)
            reader.consume(declarator.name)
            if not reader.context.local:
                self._hidden.unsure.append(node.byte_range)
                self._macro_call(field("declarator") or node)
            return None
        starts = (c.start_byte for c in node.children if c.type == "field_initializer_list")
        head_end = next(starts, body.start_byte if body else node.end_byte)
        return self._function(node, declarator, self._records.whole(node), head_end, 0)

    def _declarator(self, node: Node | None) -> Declarator:
        """A conversion operator has its name around its parameters."""
        found = unwrap(node)
        last = found.name
        while last is not None and last.type == "qualified_identifier":
            last = last.child_by_field_name("name")
        if last is not None and last.type == "operator_cast":
            return found._replace(function=unwrap(last.child_by_field_name("declarator")).function)
        return found

    def _is_function(self, node: Node, declarator: Declarator) -> bool:
        """With no type before it, only a constructor or the like is one, and no macro's call."""
        if declarator.function is None or declarator.name is None:
            return False
        is_special = declarator.name.type not in ("identifier", "field_identifier")
        is_own = self._text(declarator.name) == self._reader.context.owner.rpartition(".")[2]
        return bool(node.child_by_field_name("type")) or is_special or is_own

    def _function(
        self, node: Node, declarator: Declarator, span: Span, body: int, flags: int
    ) -> None:
        outer, name = self._reader.context, self._records.dotted(declarator.name)
        words = specifiers(node, self._text)
        is_friend = node.parent is not None and node.parent.type == "friend_declaration"
        is_member = self._records.class_named(outer.owner) is not None
        *owners, leaf = f"{outer.owner}.{name}".split(".")
        written = node.child_by_field_name("type")
        flags |= facts.CONSTRUCTOR if written is None and owners[-1] == leaf else 0
        flags |= facts.STATIC if "static" in words and not is_member else 0
        flags |= facts.PUBLIC if "." not in name and name != "main" and not is_friend else 0
        trailers = operands(declarator.function)
        flags |= facts.OVERRIDES if any(p.type == "virtual_specifier" for p in trailers) else 0
        self._hidden.unsure += [
            part.byte_range for part in trailers if part.type == "call_expression"
        ]
        if node.child_by_field_name("default_value"):  # a pure virtual needs no definition
            flags &= ~PROTOTYPE
        if is_friend:
            self._reader.own.setdefault("friends", []).append(leaf)
            name = f"friend {leaf}"
        kind = "method" if (is_member and not is_friend) or "." in name else "function"
        draft, inner = self._records.symbol(name, kind, span, body, flags)
        inner = inner._replace(local=True)
        self._reader.enter(*span, inner)
        if "." in name:
            self._reader.contain(inner.scope, draft.name.rpartition(".")[0])
        draft.parameters = self._variables.parameters(_parameter_list(declarator), inner)
        given = _parameter_list(declarator)
        is_wrapped = given is not None and self._text(given).startswith("((")
        if is_wrapped or (given and self._hidden.unseen.within(*given.byte_range)):
            draft.parameters = ANY_ARGUMENTS
        arrow = next((p for p in trailers if p.type == "trailing_return_type"), None)
        draft.value = self._expressions.shaped(
            self._reader.type_of(operand(arrow) or written, inner), declarator
        )

    def _block(self, node: Node, body: Node) -> None:
        """A definition that a macro begins, such as a test."""
        head = self._reader.source[node.start_byte : body.start_byte]
        macro, words = _title(from_bytes(head))
        is_test = gaps.TESTS.fullmatch(macro.encode()) is not None and bool(words)
        is_titled = b'"' in head
        name = words[-1] if is_test and is_titled else ".".join(words[:2])
        name = name if is_test else f"{macro}({', '.join(words[:1])})"
        outer = self._reader.context
        kind = "test" if is_test else "function"
        _, inner = self._records.symbol(name, kind, node.byte_range, body.start_byte)
        self._reader.enter(*node.byte_range, inner._replace(local=True))
        first = f"{outer.owner}.{''.join(words[:1])}".lstrip(".")
        # A project's own macro may make a subclass of the class that it is given.
        if self._records.class_named(first) or (is_test and macro.endswith(_HAS_FIXTURE)):
            self._reader.contain(inner.scope, first)
        for word in () if is_test else words:
            self._reader.declare(word, OPAQUE, inner.scope)
        for part in node.children[:-1]:
            self._reader.consume_all(part)

    def _declaration(self, node: Node) -> None:
        context, written = self._reader.context, node.child_by_field_name("type")
        nodes = node.children_by_field_name("declarator")
        if context.local:
            if written is not None and written.type in RECORDS:
                self._records.read_record(written)
            return self._variables.declare_locals(node, nodes, context)
        declarators = [self._declarator(part) for part in nodes]
        if written is None or written.type == "macro_type_specifier":
            is_function = bool(declarators) and self._is_function(node, declarators[0])
            if written or not is_function:
                self._macro_call(written or node)
            if not (written or is_function):
                return None
        elif written.type not in RECORDS and (not nodes or _has_stray_word(written)):
            self._macro_call(node)
        start, end = self._records.whole(node)
        if written is not None and written.type in RECORDS and written.child_by_field_name("body"):
            start = self._with_record(node, written, declarators, (start, end))
        for index, (part, declarator) in enumerate(zip(nodes, declarators, strict=True)):
            span = start, end if index == len(nodes) - 1 else part.end_byte
            if declarator.name is not None and self._text(declarator.name) and start < span[1]:
                self._declare_one(node, part, declarator, span)
            start = max(start, span[1])
        return None

    def _with_record(
        self, node: Node, record: Node, declarators: list[Declarator], span: Span
    ) -> int:
        """Define the type that a declaration writes out. Returns where its declarators begin."""
        start, end = span
        tag, first = (self._text(record.child_by_field_name("name")), next(iter(declarators), None))
        name = self._text(first.name) if first else ""
        is_type = node.type == "type_definition"
        is_same = is_type and name and tag in ("", name)
        if first is None or (is_same and first.name):
            is_all = first is None or len(declarators) == 1 or first.name is None
            end = end if is_all or not (first and first.name) else first.name.end_byte
            self._reader.consume(first and first.name)
            self._records.read_record(record, (start, end), name)
            return end
        if tag or record.type == "enum_specifier":
            self._records.read_record(record, (start, record.end_byte))
            return record.end_byte
        return start  # its members are nested in the variable

    def _declare_one(self, node: Node, part: Node, declarator: Declarator, span: Span) -> None:
        start, end = span
        is_type = node.type == "type_definition"
        if declarator.function and not is_type:
            return self._function(node, declarator, span, end, PROTOTYPE)
        name, words = self._records.dotted(declarator.name), specifiers(node, self._text)
        written = node.child_by_field_name("type")
        is_member = bool(self._records.class_named(self._reader.context.owner)) or "." in name
        value = part.child_by_field_name("value") or node.child_by_field_name("default_value")
        is_constant = bool(words & {"const", "constexpr"}) and not declarator.pointers
        kind = "field" if is_member else "constant" if is_constant else "variable"
        flags = facts.PUBLIC if "." not in name else 0
        flags |= PROTOTYPE if "extern" in words and value is None else 0
        flags |= facts.STATIC if "static" in words and not is_member else 0
        body = max(start, value.start_byte) if value and value.end_byte <= end else end
        draft, inner = self._records.symbol(name, "type" if is_type else kind, span, body, flags)
        if "." in name:
            self._reader.contain(inner.scope, draft.name.rpartition(".")[0])
        members = written and written.child_by_field_name("body")
        if written and members and start <= written.start_byte:
            self._records.hold(draft, members, inner)
        is_own_tag = is_type and written and self._text(written.child_by_field_name("name")) == name
        if not (declarator.function or (is_own_tag and not declarator.pointers)):
            draft.value = self._expressions.shaped(self._reader.type_of(written, inner), declarator)
        if part.type == "init_declarator":
            self._variables.initialize(written, part, inner)
        return None

    def _alias(self, node: Node) -> None:
        name, written = node.child_by_field_name("name"), node.child_by_field_name("type")
        leaf, context = self._reader.take(name), self._reader.context
        if context.local:
            value = self._reader.type_of(written, context)
            self._reader.declare(leaf, value, context.scope, node.end_byte, is_type=True)
            self._reader.declare(leaf, OPAQUE, context.scope, node.end_byte)
        elif name is not None and leaf:
            draft, inner = self._records.symbol(
                leaf, "type", self._records.whole(node), name.end_byte, facts.PUBLIC
            )
            draft.value = self._reader.type_of(written, inner)


def _parameter_list(declarator: Declarator) -> Node | None:
    return declarator.function and declarator.function.child_by_field_name("parameters")


def _has_stray_word(written: Node) -> bool:
    """`HEAD unsigned size;` parses as one field, where `HEAD` is a macro for others."""
    parts = operands(written) if written.type == "sized_type_specifier" else []
    return any(part.type == "type_identifier" for part in parts)


def _title(head: str) -> tuple[str, list[str]]:
    """The macro that begins a block, and its arguments up to the first string."""
    macro, _, rest = head.partition("(")
    strings = re.search(r'(?:"(?:[^"\\]|\\.)*"\s*)+', rest)
    words = re.findall(r"\w+", rest[: strings.start()] if strings else rest)
    text = "".join(re.findall(r'"((?:[^"\\]|\\.)*)"', strings[0])) if strings else ""
    return macro.strip(), [*words, text] if text else words
