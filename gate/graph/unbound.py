"""Names that a file uses and nothing in sight binds: what the rest of a repository says of one."""

import re
from collections.abc import Iterator

from gate.graph.evaluator import Evaluator
from gate.graph.sources import Sources
from gate.graph.values import Missing
from gate.support.text import to_bytes
from gate.syntax import facts
from gate.syntax.conventions import is_sample
from gate.syntax.facts import Import, Reference

MAY_BE_LOCAL = "the code around it may bind it"


def unbound_in(names: Evaluator, path: str, name: str = "") -> Iterator[Reference]:
    """A file's unguarded uses of one name, or of any, that nothing in sight can supply."""
    for use in names.sources.facts(path).references:
        is_wanted = facts.is_named(use.expr) and name in ("", facts.subject(use.expr))
        is_plain = is_wanted and use.written == facts.SUBJECT and not use.guards & facts.GUARDS_NAME
        value = names.trace(path, use.expr)[0] if is_plain else None
        if isinstance(value, Missing) and not value.doubt:
            yield use


def precedent(base: Evaluator, name: str, family: str) -> str:
    """A doubt, if the base already leaves the name unbound somewhere: something supplies it."""
    files = base.sources.containing([name], base.sources.family(family))
    real = (path for path in files if "fixture" not in path.lower() and not is_sample(path))
    found = next((path for path in real if any(unbound_in(base, path, name))), None)
    return f"{found} takes it from outside too" if found else ""


def imports_of(sources: Sources, name: str, family: str) -> Iterator[Import]:
    """The statements by which files bind a name."""
    for path in sources.containing([name], sources.family(family)):
        yield from (item for item in sources.facts(path).imports if item.alias == name)


def may_be_local(sources: Sources, path: str, use: Reference) -> bool:
    """Whether the symbol around a use holds its name in a place that is no use, and may bind it."""
    found, text, name = sources.facts(path), sources.text(path), facts.subject(use.expr)
    symbols = (s for s in found.symbols if s.kind not in facts.CONTAINER_KINDS)
    spans = ((s.start, s.end) for s in symbols if s.start <= use.start < s.end)
    start, end = min(spans, default=(0, len(text)))
    uses = [r for r in found.references if facts.is_named(r.expr) and facts.subject(r.expr) == name]
    word = re.compile(
        rb"(?<![\w$])(?<![^.]\.)(?<!::)%s(?![\w$]|::|\.\w)" % re.escape(to_bytes(name))
    )
    for place in word.finditer(text, start, end):
        node = sources.parsed(path).root.descendant_for_byte_range(*place.span())
        is_code = node is not None and node.byte_range == place.span() and "string" not in node.type
        if is_code and not any(r.start <= place.start() < r.end for r in uses):
            return True
    return False
