"""Reading a C or C++ file."""

import re
from bisect import bisect_left

from tree_sitter import Node

from gate.languages.c import ANY_ARGUMENTS, CONDITIONAL, CPP, PROTOTYPE, C
from gate.languages.c.read.declarations import DeclarationReader
from gate.languages.c.read.expressions import ExpressionReader
from gate.languages.c.read.hidden import HiddenText, Spans
from gate.languages.c.read.records import RecordReader
from gate.languages.c.read.tokens import CONTAINERS
from gate.languages.c.read.variables import VariableReader
from gate.support.text import word_set
from gate.syntax import facts
from gate.syntax.facts import Expr
from gate.syntax.language import Language
from gate.syntax.reader import Context, Draft
from gate.syntax.trees import Parsed, Span
from gate.syntax.typed_reader import Link, Root, TypedReader

_LINKED = ("function", "variable", "constant")


class CReader(TypedReader):
    """Builds the facts of a C or C++ file, and settles which symbols other files can use."""

    CONTAINERS = CONTAINERS
    COMMENT = re.compile(r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*[\s\S]*?\*/|\\\n')
    NAMES = word_set("identifier namespace_identifier")

    def __init__(self, language: Language, parsed: Parsed) -> None:
        self.is_cpp = parsed.grammar == "cpp"
        super().__init__(CPP if self.is_cpp else C, parsed)
        self._newlines = [match.start() for match in re.finditer(b"\n", self.source)]
        self.hidden = hidden = HiddenText(self)
        self.expressions = ExpressionReader(self, hidden)
        self.variables = variables = VariableReader(self, hidden, self.expressions)
        self.records = RecordReader(self, hidden, variables)
        declared = DeclarationReader(self, hidden, self.expressions, variables, self.records)
        self.on_definition, self.on_import = declared.on_definition, self.records.on_import
        self.on_binding = variables.on_binding

    def on_scope(self, node: Node, kind: str) -> None:
        self.variables.on_scope(node, kind)

    def link(self, node: Node, context: Context) -> Root | Link:
        return self.expressions.link(node, context) or super().link(node, context)

    def read_type(self, node: Node, context: Context) -> Expr:
        return self.expressions.read_type(node, context)

    def take_chain(self, node: Node, context: Context) -> Root:
        """An expression whose names are then no references of their own."""
        return self._unroll(node, context, self.consumed)

    def line(self, offset: int) -> int:
        return bisect_left(self._newlines, offset) + 1

    def draft(self, name: str, kind: str, span: Span, body: int, flags: int, parent: str) -> Draft:
        start, end = span
        flags |= CONDITIONAL if start in self.hidden.conditional else 0
        name, signature = f"{parent}.{name}" if parent else name, self.signature(start, body)
        draft = Draft(name, parent, kind, self.line(start), start, body, end, signature, flags)
        self.drafts.append(draft)
        return draft

    def record(self, expr: facts.Expr, written: int, span: Span, context: Context) -> None:
        self.add_reference(expr, written, self.line(span[0]), span, context)

    def refer(self, root: Root, node: Node, context: Context) -> None:
        expr, written = root
        # Of an unknown value, only a method's call is worth keeping, to be guessed at by name.
        is_unknown = facts.is_opaque(expr) and not (self.is_cpp and facts.calls_method(expr))
        if written < len(expr) and not is_unknown:
            self.record(expr, written, node.byte_range, context)

    def finish(self) -> None:
        self.hidden.read()
        internal, private = Spans(self.records.internal), Spans(self.records.private)
        static = {draft.name for draft in self.drafts if draft.flags & facts.STATIC}
        for draft in self.drafts:
            if draft.name in static or draft.start in internal:
                draft.flags |= facts.STATIC
            if draft.name in self.records.widened and draft.parameters is not None:
                draft.parameters = ANY_ARGUMENTS
        self.own["widened"] = sorted(self.records.widened)
        is_header = self._is_header()
        for draft in self.drafts:
            holder = self.records.class_named(draft.parent)
            is_hidden = holder and not holder.flags & facts.PUBLIC
            if is_hidden or draft.start in private or not (is_header or self._is_linked(draft)):
                draft.flags &= ~facts.PUBLIC

    def _is_linked(self, draft: Draft) -> bool:
        """Whether it is a definition that other files can use without including this one."""
        is_constant = draft.kind == "constant" and (self.is_cpp or "const" not in draft.signature)
        return draft.kind in _LINKED and not (
            is_constant or draft.flags & (facts.STATIC | PROTOTYPE)
        )

    def _is_header(self) -> bool:
        """Facts cannot go by a file's name. A header is guarded, or gives the linker nothing."""
        found = self.hidden.preprocessed
        if found.guard is not None or any(d.code.split()[-1] == b"once" for d in found.directives):
            return True
        return not any(
            (self._is_linked(d) or d.kind == "test" or (d.kind == "method" and "::" in d.signature))
            and not d.flags & PROTOTYPE
            and not re.search(r"\b(inline|template|constexpr)\b", d.signature)
            for d in self.drafts
        )
