"""Routes that are declared by annotations on a class and its methods."""

import re
from collections.abc import Iterator

from gate.graph.routes.files import Files
from gate.graph.routes.handlers import Handlers
from gate.graph.routes.patterns import ANY, Pattern
from gate.graph.routes.route import Route, methods_of
from gate.graph.routes.table import Framework
from gate.graph.routes.terms import File, Scope, Term
from gate.graph.routes.values import Values
from gate.syntax.source import line_at


class Controllers:
    """Reads one framework's controllers, with the prefixes and actions that they inherit."""

    def __init__(self, framework: Framework, files: Files, values: Values) -> None:
        self._framework, self._files, self._values = framework, files, values
        self._handlers = Handlers(files, values)

    def routes(self, file: File) -> Iterator[Route]:
        for scope in file.scopes:
            marks = " ".join(f"@{mark.verb}" for mark in scope.marks)
            is_class = scope.term.kind == "class" and "abstract" not in scope.header.split()
            if is_class and re.search(self._framework.controllers, f"{scope.name} {marks} "):
                yield from self._of_class(scope)

    def _of_class(self, controller: Scope) -> Iterator[Route]:
        own = self._files.owner(controller.file.path, controller.term.end - 1)
        classes = [controller, *self._files.bases(controller)]
        prefixes = next(filter(None, (self._paths(c.marks, "prefix") for c in classes)), [])
        seen: set[str] = set()
        for holder in classes:
            actions = [s for s in holder.file.scopes if s.parent is holder and s.name not in seen]
            for action in actions:
                handler = self._handlers.member(own, action.name)
                if handler == own:
                    handler = self._files.owner(holder.file.path, action.term.end - 1)
                for method, path, mark in self._of_action(action, prefixes):
                    seen.add(action.name)
                    name = controller.name.removesuffix("Controller")
                    path = path.replace("[controller]", name)
                    path = path.replace("[action]", action.name.removesuffix("Async"))
                    pattern = Pattern(path, self._framework.ignores_case)
                    line = line_at(holder.file.source, mark.start)
                    yield Route(method, pattern, handler, mark.path, line, self._framework.name)

    def _of_action(self, action: Scope, prefixes: list[str]) -> Iterator[tuple[str, str, Term]]:
        framework = self._framework
        rows = [(m, row) for m in action.marks for row in framework.rows_for(m.verb, "route")]
        # One mark may give the method, and another the path: `[HttpGet, Route("a")]`.
        bare = [(mark, row) for mark, row in rows if not mark.argument(row.path)]
        loose = [m for mark, row in bare for m in methods_of(mark, row, self._values)]
        has_path = any(
            mark.argument(r.path) and methods_of(mark, r, self._values) == [ANY] for mark, r in rows
        )
        for mark, row in rows:
            if (mark, row) in bare and has_path:
                continue
            methods = methods_of(mark, row, self._values)
            for path in self._paths([mark], "route") or [""]:
                is_absolute = framework.conventional and path.startswith(("/", "~/"))
                above = (
                    [""] if is_absolute else prefixes or ["" if path else framework.conventional]
                )
                for method in loose if methods == [ANY] and loose else methods:
                    yield from ((method, f"{p}/{path.lstrip('~')}", mark) for p in above)

    def _paths(self, marks: list[Term], role: str) -> list[str]:
        rows = ((mark, row) for mark in marks for row in self._framework.rows_for(mark.verb, role))
        given = filter(None, (mark.argument(row.path) for mark, row in rows))
        terms = (t for each in given for t in (each.parts if each.kind == "list" else (each,)))
        return [self._values.text(term) for term in terms]
