"""What a framework's own configuration adds to its routes: a context path, and placeholders."""

import re
from collections.abc import Iterator

from gate.graph.graph import Graph
from gate.graph.routes.patterns import HOLE, Pattern
from gate.graph.routes.route import Route
from gate.graph.routes.table import Framework

_PLACEHOLDER = re.compile(r"\$\{([\w.-]+)(?::([^}]*))?\}")
_SETTING = re.compile(r"""(?m)^( *)([\w.-]+) *[:=] *["']?([^\s"'#]*)""")


class Settings:
    """One framework's settings files. Each speaks for the project that it lies in."""

    def __init__(self, framework: Framework, graph: Graph) -> None:
        self._framework = framework
        found = map(re.compile(framework.settings).search, graph.snapshot.entries.in_order)
        self._texts = [
            (each.string[: each.start()], graph.snapshot.text(each.string) or "")
            for each in found
            if each
        ]

    def applied(self, route: Route) -> Iterator[Route]:
        framework = self._framework
        texts = [text for project, text in self._texts if route.path.startswith(project)]
        found = (each[1] for text in texts for each in re.finditer(framework.context, text))
        contexts = [HOLE if each is None else each for each in found]
        if not (contexts and framework.needs_context):
            contexts.append("")

        def value(placeholder: re.Match[str]) -> str:
            given = (v for text in texts for key, v in _flattened(text) if key == placeholder[1])
            default = placeholder[2]
            return next(given, HOLE if default is None else default)

        for context in dict.fromkeys(contexts):
            written = _PLACEHOLDER.sub(value, f"{context}/{route.pattern.written}")
            yield route._replace(pattern=Pattern(written, framework.ignores_case))


def _flattened(text: str) -> Iterator[tuple[str, str]]:
    """The dotted keys of a properties file, or of the plain mappings in a YAML one."""
    above: dict[int, str] = {}
    for indent, key, value in _SETTING.findall(text):
        above = {depth: name for depth, name in above.items() if depth < len(indent)}
        above[len(indent)] = key
        yield ".".join(above.values()), value
