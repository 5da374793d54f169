"""Structs, unions, enums, classes and namespaces."""

import re
from typing import TYPE_CHECKING

from tree_sitter import Node

from gate.languages.c import CPP_RULES, TEMPLATE
from gate.languages.c.read.declarators import bare, qualified_parts
from gate.languages.c.read.hidden import HiddenText
from gate.languages.c.read.variables import VariableReader
from gate.syntax import facts
from gate.syntax.facts import OPAQUE
from gate.syntax.reader import Context, Draft
from gate.syntax.scopes import Scope
from gate.syntax.trees import Span, operands

if TYPE_CHECKING:
    from gate.languages.c.read.reader import CReader


_SEMICOLON = re.compile(rb"\s*;")
_POINTER_TO = re.compile(rb"\s*(?:const\s*)?[*&;]")
_DEEPEST = 30  # of classes and namespaces within each other


class RecordReader:
    """Reads the classes and namespaces that hold symbols, and places each symbol in its holder."""

    def __init__(self, reader: "CReader", hidden: HiddenText, variables: VariableReader) -> None:
        self._reader, self._text = reader, reader.text
        self._hidden = hidden
        self._variables = variables
        self.holders: dict[str, Draft] = {}
        self.private: list[Span] = []
        self.internal: list[Span] = []  # unnamed namespaces
        self.widened: set[str] = set()  # members to which `using` adds a base's overloads
        self._enums: dict[int, str] = {}  # by the id of its body, where an enum's constants belong

    def symbol(
        self, name: str, kind: str, span: Span, body: int, flags: int = 0
    ) -> tuple[Draft, Context]:
        """Define a symbol, whose name is qualified where it is written outside its class."""
        reader = self._reader
        outer = reader.context
        holder = self.holders.get(outer.owner)
        flags |= (holder.flags & TEMPLATE if holder else 0) | (CPP_RULES if reader.is_cpp else 0)
        flags |= TEMPLATE if reader.source.startswith(b"template", span[0]) else 0
        draft = reader.draft(name, kind, span, body, flags, outer.owner)
        if kind != "test":
            table, _, leaf = draft.name.rpartition(".")
            member = facts.CONSTRUCTOR_NAME if flags & facts.CONSTRUCTOR else leaf
            reader.offer(table, member, facts.of_symbol(draft.name))
        inner = outer._replace(scope=Scope("function", outer.scope), owner=draft.name)
        reader.enter(*span, inner)
        return draft, inner

    def class_named(self, name: str) -> Draft | None:
        holder = self.holders.get(name)
        return holder if holder and holder.kind != "namespace" else None

    def whole(self, node: Node) -> Span:
        """A declaration's text, with `template <…>` or `friend` before it and `;` after it."""
        while (outer := node.parent) and (
            outer.type in ("template_declaration", "friend_declaration")
            or (outer.type == "linkage_specification" and node.type != "declaration_list")
        ):
            node = outer
        after = _SEMICOLON.match(self._hidden.preprocessed.code, node.end_byte)
        return node.start_byte, after.end() if after else node.end_byte

    def dotted(self, name: Node | None) -> str:
        parts = [bare(part) for part in qualified_parts(name)] if name else []
        for part in filter(None, (name, *parts)):
            self._reader.consume(part)
        while name is not None and name.type == "qualified_identifier":
            self._reader.consume(name := name.child_by_field_name("name"))
        words = (self._text(part).partition("(")[0] for part in parts if part)
        text = ".".join(re.sub(r"\s+(?!\w)|(?<!\w)\s+|\.", "", " ".join(w.split())) for w in words)
        return f"{text}()" if text.endswith("operator") else text

    def read_record(self, node: Node, span: Span | None = None, alias: str = "") -> Draft | None:
        """`alias` names one that has no tag. With neither, its members are those of its holder."""
        reader = self._reader
        reader.consume(node)
        name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        if body is None:
            # Naming a tag declares it, which is all that a pointer needs.
            is_enough = _POINTER_TO.match(self._hidden.preprocessed.code, node.end_byte)
            self._hidden.unsure += [node.byte_range] if is_enough else []
            return None
        outer, leaf = reader.context, self.dotted(name) or alias
        self._enums[body.id] = reader.container(outer)
        if outer.local or outer.owner.count(".") > _DEEPEST:
            self._local(node, leaf, body)
            return None
        if not leaf:
            return None
        kind, span = node.type.partition("_")[0], span or self.whole(node)
        draft, inner = self.symbol(leaf, kind, span, body.start_byte, facts.PUBLIC)
        if not reader.is_cpp:  # C has one scope for all tags
            reader.offer("", leaf, facts.of_symbol(draft.name))
        if any(child.type in ("class", "struct") for child in node.children[1:]):
            self._enums[body.id] = draft.name
        if name is not None and (last := qualified_parts(name)[-1]) and last != bare(last):
            draft.flags |= facts.OPEN  # one specialization says nothing of the others
        elif node.parent and node.parent.type == "template_declaration":
            for index, parameter in enumerate(self._variables.template_parameters(node.parent)):
                reader.type_parameter(parameter, draft, index, (), inner)
        clauses = (child for child in node.children if child.type == "base_class_clause")
        bases = (base for clause in clauses for base in operands(clause))
        draft.bases = [reader.type_of(b, inner) for b in bases if b.type != "access_specifier"]
        self.hold(draft, body, inner)
        self._note_access(body, is_private=kind == "class")
        return draft

    def hold(self, draft: Draft, body: Node, inner: Context) -> None:
        self.holders[draft.name] = draft
        self._reader.members.setdefault(draft.name, Scope("class", None))
        self._reader.contain(self._reader.enter_scope(body, "class", inner).scope, draft.name)
        code = self._hidden.preprocessed.code
        for start in (
            self._hidden.unseen.within(*body.byte_range) if draft.kind != "namespace" else ()
        ):
            is_include = re.match(rb"#\s*include", self._reader.source[start : start + 20])
            before = code[max(0, start - 400) : start].rstrip()[-1:]
            if is_include or (self._reader.source[start] != ord("#") and before in b";{}:,"):
                statement = self._reader.parsed.root.descendant_for_byte_range(start, start + 1)
                draft.flags |= 0 if _is_in_function(statement, body) else facts.OPEN

    def _local(self, node: Node, name: str, body: Node) -> None:
        """A type inside a function is no symbol, and only hides others."""
        reader = self._reader
        for is_type in (False, True) if reader.is_cpp else (True,):
            reader.declare(name, OPAQUE, reader.context.scope, node.start_byte, is_type=is_type)
        if node.type != "enum_specifier":
            inner = reader.enter_scope(body, "block", reader.context._replace(local=True))
            reader.declare("this", OPAQUE, inner.scope)
            self._hidden.unsure += [body.byte_range]

    def _note_access(self, body: Node, is_private: bool) -> None:
        start = body.start_byte
        labels = (child for child in body.children if child.type == "access_specifier")
        for label in (*labels, None):
            end = label.start_byte if label else body.end_byte
            self.private += [(start, end)] if is_private else []
            start, is_private = end, self._text(label).startswith("private")

    def read_constant(self, node: Node) -> None:
        reader = self._reader
        name, outer = node.child_by_field_name("name"), reader.context
        leaf = reader.take(name)
        if outer.local:
            reader.declare(leaf, OPAQUE, outer.scope, node.start_byte)
        elif name is not None and leaf:
            draft, _ = self.symbol(leaf, "constant", node.byte_range, name.end_byte, facts.PUBLIC)
            home = self._enums.get(node.parent.id if node.parent else 0, "")
            reader.offer(home if reader.is_cpp else "", leaf, facts.of_symbol(draft.name))

    def read_namespace(self, node: Node) -> None:
        name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        if name is None:
            self.internal.append(node.byte_range)
            return
        self._reader.consume_all(name)
        is_transparent = node.children[0].type == "inline"
        if body is None or is_transparent or self._reader.context.owner.count(".") > _DEEPEST:
            return
        path = ".".join(w for w in re.findall(r"\w+", self._text(name)) if w != "inline")
        draft, inner = self.symbol(path, "namespace", node.byte_range, body.start_byte)
        self.hold(draft, body, inner)
        parts = draft.name.split(".")
        self._reader.own.setdefault("namespaces", []).extend(
            ".".join(parts[: depth + 1]) for depth in range(len(parts))
        )

    def on_import(self, node: Node, _: str) -> None:
        """`using`, and a namespace's alias."""
        context, target = self._reader.context, operands(node)[-1:]
        alias = self._reader.take(node.child_by_field_name("name"))
        names = re.findall(r"\w+", re.sub(r"<.*>", "", self._text(target[0]))) if target else []
        if not names:
            return
        holder, words = self._reader.container(context), {child.type for child in node.children}
        expr = (facts.placed(facts.NAME, "", holder), *names)
        if alias or words & {"namespace", "enum"}:
            self._reader.consume_all(node)
        if not alias and words & {"namespace", "enum"}:
            self._reader.own.setdefault("using", {}).setdefault(holder, []).append(expr)
        elif context.local:
            # Overloads from elsewhere may join it, as with `using std::swap`.
            for is_type in (False, True):
                value = expr if alias or is_type else OPAQUE
                self._reader.declare(alias or names[-1], value, context.scope, is_type=is_type)
        elif len(names) > 1 and names[-1] == names[-2]:
            self.widened.add(f"{holder}.{holder.rpartition('.')[2]}")
        else:
            self._reader.offer(holder, alias or names[-1], expr)
            self.widened.add(f"{holder}.{names[-1]}".lstrip("."))


def _is_in_function(node: Node | None, body: Node) -> bool:
    while node is not None and node != body and node.type != "compound_statement":
        node = node.parent
    return node is not None and node != body
