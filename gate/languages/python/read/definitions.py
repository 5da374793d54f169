"""Python's functions, classes and type aliases."""

import re

from tree_sitter import Node

from gate.languages.python import names
from gate.languages.python.read.variables import Variables
from gate.syntax import facts
from gate.syntax.facts import OPAQUE, SYMBOL, Expr, Parameter, ParameterKind
from gate.syntax.reader import Context, Draft
from gate.syntax.scopes import Scope, Value, Written, settle
from gate.syntax.trees import operand, operands

_DECORATOR_FLAGS = {
    "staticmethod": facts.STATIC,
    "classmethod": facts.CLASS_BOUND,
    "dataclass": facts.RECORD,
    **dict.fromkeys(names.PROPERTY_DECORATORS, facts.PROPERTY),
}
_KNOWN_DECORATORS = (
    names.TRANSPARENT_DECORATORS | names.PROPERTY_DECORATORS | names.ARGUMENT_KEEPING_DECORATORS
)
_IMPLICIT_CLASS_METHODS = ("__new__", "__init_subclass__", "__class_getitem__")
_NAME_TEST = re.compile(r"""\w+ (?:==|in (?=[(\[{]))([\s(\[{]*(?:["']\w+["'][\s,]*)+[)\]}]?)""")
_YIELD = re.compile(rb"\byield\b")


class Definitions(Variables):
    lazy_names: list[str] | None = None  # all that the module's `__getattr__` answers to

    def on_definition(self, node: Node, kind: str) -> None:
        whole, decorators = node, []
        if kind == "decorated":
            *decorators, node = operands(whole)
            kind = node.type.removesuffix("_definition")
            self.consumed.add(node.id)
        if kind == "type":
            self._type_alias(node)
            return
        leaf = self.consume(node.child_by_field_name("name"))
        body = node.child_by_field_name("body")
        if not leaf or body is None:
            return
        holder = self.context.scope
        if kind == "function" and holder.kind == "class":
            kind = "method"
        draft, context = self.define(leaf, kind, whole, node, _header_end(node, body))
        self.bind_symbol(holder, leaf, draft)
        keeps_result = not decorators or self._decorate(draft, decorators)
        context = self._type_parameters(node.child_by_field_name("type_parameters"), node, context)
        if kind == "class":
            self._class(draft, node, body, context)
        else:
            self._function(draft, node, body, context, keeps_result)

    def _decorate(self, draft: Draft, decorators: list[Node]) -> bool:
        """Record the decorators; say whether they leave the function's result alone."""
        draft.decorators = [self.written(operand(decorator)) for decorator in decorators]
        keeps_result = True
        for value in draft.decorators:
            chain = value.chain if isinstance(value, Written) else ["?"]
            name = next(step for step in reversed(chain) if facts.is_name(step))
            draft.flags |= _DECORATOR_FLAGS.get(name, 0)
            is_own = settle(self.module.names.get(chain[0], OPAQUE))[0] == SYMBOL
            if (
                name not in _KNOWN_DECORATORS
                or is_own
                or (name == "dataclass" and self._is_foreign(chain))
            ):
                draft.flags |= facts.WRAPPED
            # `init=False` and `kw_only=…` make another constructor than the plain one.
            if name == "dataclass" and {"init", "kw_only"} & set(chain[-1].split(" ")):
                draft.flags |= facts.WRAPPED
            keeps_result = keeps_result and not name.endswith("contextmanager")
        return keeps_result

    def _is_foreign(self, chain: list[str]) -> bool:
        return settle(self.module.names.get(chain[0], OPAQUE))[1] != "dataclasses"

    def _type_parameters(self, parameters: Node | None, node: Node, context: Context) -> Context:
        if parameters is None:
            return context
        context = context._replace(scope=Scope("block", context.scope))
        self.enter(parameters.start_byte, node.end_byte, context)
        for parameter in operands(parameters):
            for name in self.targets(parameter)[:1]:
                context.scope.bind(self.consume(name), OPAQUE)
        return context

    def _type_alias(self, node: Node) -> None:
        left = operand(node.child_by_field_name("left"))
        if left is None or left.type not in ("identifier", "generic_type"):
            # The grammar takes `type(x).name = …` for an alias.
            if left is not None and left.type == "attribute":
                self.assign_attribute(left, OPAQUE)
            return
        name, parameters = (*operands(left), None)[:2] if left.child_count else (left, None)
        leaf = self.consume(name)
        draft, context = self.define(leaf, "type", node, node, left.end_byte)
        self.bind_symbol(self.context.scope, leaf, draft)
        self._type_parameters(parameters, node, context)

    def _class(self, draft: Draft, node: Node, body: Node, context: Context) -> None:
        bases: list[Value] = []
        for base in operands(node.child_by_field_name("superclasses")):
            if base.type == "keyword_argument":
                if self.text(base).endswith("ABCMeta"):
                    self.slots.append((draft.name, "register"))
                elif self.text(base).startswith("metaclass"):
                    draft.flags |= facts.OPEN | facts.WRAPPED
                continue
            generic = base.child_by_field_name("value") if base.type == "subscript" else base
            name = self.text(generic).rpartition(".")[2]
            draft.flags |= facts.ENUMERATION if name in names.ENUM_BASES else 0
            if name == "NamedTuple":
                draft.flags |= facts.RECORD | facts.OPEN
            elif name == "ABC":
                self.slots.append((draft.name, "register"))
            elif name not in names.EMPTY_BASES:
                bases.append(self.written(generic))
        draft.bases = bases
        scope = self.enter_scope(body, "class", context).scope
        if self.members.setdefault(draft.name, scope) is not scope:
            draft.flags |= facts.OPEN | facts.WRAPPED  # defined twice

    def _function(
        self, draft: Draft, node: Node, body: Node, context: Context, keeps_result: bool
    ) -> None:
        if draft.name == "__getattr__":
            self.lazy_names = self._answered_names(body)
        if draft.signature.startswith("async"):
            draft.flags |= facts.ASYNC
        if draft.name.endswith(_IMPLICIT_CLASS_METHODS):
            draft.flags |= facts.CLASS_BOUND
        receiver: Expr | None = None
        if draft.kind == "method" and not draft.flags & facts.STATIC:
            # Called by name, `__new__` is a static method.
            draft.flags |= 0 if draft.name.endswith(".__new__") else facts.RECEIVER
            receiver = (
                facts.CLASS if draft.flags & facts.CLASS_BOUND else facts.SELF,
                draft.parent,
            )
            # An unknown decorator may be a kind of `classmethod` or `staticmethod`.
            if draft.flags & facts.WRAPPED and "(self" not in draft.signature:
                receiver = None
        scope = self.enter_scope(body, "function", context).scope
        draft.parameters = self.parameters(node.child_by_field_name("parameters"), scope, receiver)
        returns = node.child_by_field_name("return_type")
        if (
            returns is not None
            and keeps_result
            and not _YIELD.search(self.source, *body.byte_range)
        ):
            draft.value = self.annotated(returns, context.scope)

    def _answered_names(self, body: Node) -> list[str] | None:
        """The names of a `__getattr__` that compares with literals, and raises for any other."""
        *statements, last = operands(body) or [body]
        found: list[str] = []
        for statement in statements:
            if statement.type not in (
                "if_statement",
                "string",
                "import_statement",
                "import_from_statement",
            ):
                return None
            clauses = [statement, *statement.children_by_field_name("alternative")]
            for clause in clauses if statement.type == "if_statement" else ():
                tested = _NAME_TEST.fullmatch(self.text(clause.child_by_field_name("condition")))
                if tested is None:
                    return None
                found += re.findall(r"\w+", tested[1])
        return found if found and last.type == "raise_statement" else None

    def parameters(
        self, node: Node | None, scope: Scope, receiver: Expr | None = None
    ) -> tuple[Parameter, ...]:
        found: list[Parameter] = []
        usual: ParameterKind = "either"
        for parameter in operands(node):
            form = parameter.type
            if form == "positional_separator":
                found = [Parameter(name, "positional", optional) for name, _, optional in found]
                continue
            if form == "keyword_separator":
                usual = "keyword"
                continue
            is_wrapped = form.startswith(("typed", "default"))
            name, kind = parameter.child(0) if is_wrapped else parameter, usual
            if name.type != "identifier":
                kind = "keywords" if name.type == "dictionary_splat_pattern" else "rest"
                name, usual = operand(name) or name, "keyword"
            value: Value = OPAQUE
            if receiver and not found and kind == "either":
                value = receiver
            elif form.startswith("typed") and kind in ("either", "keyword") and scope.parent:
                value = self.annotated(parameter.child_by_field_name("type"), scope.parent)
            text = self.consume(name)
            scope.bind(text, value)
            found.append(Parameter(text, kind, form.endswith("default_parameter")))
        return tuple(found)


def _header_end(definition: Node, body: Node) -> int:
    """Where the colon before a body stands; comments may lie between the two."""
    for index in range(definition.child_count - 2, 0, -1):
        if (child := definition.child(index)).type == ":":
            return child.start_byte
    return body.start_byte
