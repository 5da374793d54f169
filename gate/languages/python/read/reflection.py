"""Calls by which Python code sets, tests or imports names at run time."""

import re

from tree_sitter import Node

from gate.languages.python.read.definitions import Definitions
from gate.support.text import word_set
from gate.syntax import facts
from gate.syntax.facts import MODULE, OPAQUE
from gate.syntax.reader import Context
from gate.syntax.scopes import settle

_EDITS_MODULE = re.compile(rb"\s*\[\s*(?:__name__|[^\]\n]*\]\s*=[^=])")
_READS_BEFORE = re.compile(rb"(\b(__import__|eval|list|sorted|dict)\([^()]*|\bin\s+|[%*]\s*)$")
_READS_AFTER = re.compile(rb"\[[^\[\]\n]*\](?!\s*=[^=])")
_SETS_GLOBALS = "sets names dynamically"


class Reflection(Definitions):
    WATCHED = word_set(
        """
        __all__ __dict__ __import__ __setattr__ assertIsInstance exec getattr global_enum globals
        hasattr import_module isinstance locals modules setattr super type vars
        """
    )

    def on_watched(self, chain: list[str], node: Node, context: Context) -> None:
        root = chain[0]
        if root == "super" and len(chain) > 2:
            self._super(chain, context)
        elif root == "__all__" and len(chain) == 3:
            arguments = self.first_call(node, chain[1])
            self.list_names(arguments if chain[1] == "append" else None)
        elif root in ("hasattr", "getattr"):
            arguments = self.first_call(node, root)
            if len(arguments) > (1 if root == "hasattr" else 2):
                self.probes.add(self.literal(arguments[1]) or "")
        elif root in ("isinstance", "type") or "assertIsInstance" in chain:
            test = root if len(chain) == 2 else "assertIsInstance"
            for subject in map(self.text, self.first_call(node, test)[:1]):
                if test != "type" or subject != "self":
                    self.forget(subject, node, context)
        elif "setattr" in chain or "__setattr__" in chain:
            self._setattr(chain, node, context)
        elif "__dict__" in chain or (root == "vars" and chain[1:2] == ["(1"]):
            self.open_classes.add(self._class_around(context))
        elif self._sets_globals(chain, node, context):
            self.doubt = _SETS_GLOBALS
        elif chain[:2] == ["sys", "modules"]:
            if _EDITS_MODULE.match(self.source, node.end_byte):
                self.doubt = _SETS_GLOBALS
        elif "import_module" in chain or root == "__import__":
            self._dynamic_import(chain, node, context)

    def _sets_globals(self, chain: list[str], node: Node, context: Context) -> bool:
        root = chain[0]
        if root == "exec":  # with a namespace of its own, it is judged by what that is
            return not context.local and chain[1:] == ["(1"]
        if chain[1:2] != ["(0"]:
            return chain[-1] == "global_enum"
        if root == "globals" or (root in ("locals", "vars") and not context.local):
            line = self.source[self.source.rfind(b"\n", 0, node.start_byte) + 1 : node.start_byte]
            is_read = chain[2:3] in (["get"], ["items"], ["keys"], ["values"], ["copy"])
            return not (
                is_read
                or _READS_BEFORE.search(line)
                or _READS_AFTER.match(self.source, node.end_byte)
            )
        return False

    def _super(self, chain: list[str], context: Context) -> None:
        """Rewrite `super().x` as a use of a name that is bound to the class's parents."""
        owner = self._class_around(context)
        if owner and chain[1] == "(0" and context.scope.kind == "function":
            context.scope.names["super()"] = (facts.SUPER, owner)
            chain[:2] = ["super()"]

    def _setattr(self, chain: list[str], node: Node, context: Context) -> None:
        arguments = self.first_call(node, "setattr" if "setattr" in chain else "__setattr__")
        literals = [text for text in map(self.literal, arguments[:2]) if text]
        if literals:
            self.stores.add(literals[0].rpartition(".")[2])
        elif arguments:
            subject = settle(self.written(arguments[0], scope=context.scope))
            if subject[0] == facts.NAME and subject[1] in self.members:
                self.open_classes.add(subject[1])
            else:
                self.open_classes.add(self._class_around(context))

    def _dynamic_import(self, chain: list[str], node: Node, context: Context) -> None:
        origin = settle(self.module.names.get(chain[0], OPAQUE))
        holder = context.scope.holder(chain[0], node.start_byte)
        if holder is not None:
            origin = settle(holder.names[chain[0]])
        if chain[0] != "__import__" and origin[:2] != (MODULE, "importlib"):
            return
        arguments = self.first_call(
            node, "__import__" if chain[0] == "__import__" else "import_module"
        )
        module = self.literal(arguments[0]) if arguments else None
        if not module or not re.fullmatch(r"[\w.]+", module):
            return
        if module.startswith("."):
            anchor = arguments[1] if len(arguments) > 1 else None
            anchor = (anchor and anchor.child_by_field_name("value")) or anchor
            if package := self.literal(anchor):
                dots = len(module) - len(module.lstrip("."))
                module = f"{package.rsplit('.', dots - 1)[0]}.{module[dots:]}"
            elif self.text(anchor) != "__package__":
                return
        self.add_import(node, module, use="call", context=context)

    def _class_around(self, context: Context) -> str:
        owner = context.owner
        while owner not in self.members:
            owner = owner.rpartition(".")[0]
        return owner
