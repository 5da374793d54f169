"""Why a fault in Java may be none: the name comes from outside the repository's source."""

import re

from gate.graph.lookup import Lookup
from gate.graph.values import Definition
from gate.languages.java import PACKAGE, library
from gate.languages.java.resolve.modules import Modules
from gate.syntax import conventions, facts

_GENERATED = re.compile(rb"(?i)@(\w+\.)*Generated\b|generated (by|from|code)|do not (edit|modify)")


def replaced(base: Lookup, head: Lookup, user: str, gone: Definition) -> str:
    """Why a class that the change removes may be there all the same."""
    if "." in gone.name or not base.is_class(gone):
        return ""
    package = base.site(*gone.key).space
    if gone.name in library.JAVA_LANG and package == head.site(user, "").space:
        return "`java.lang` has one too"
    if head.sources.key(gone.path):
        return ""
    old, new = (Modules(side.sources.snapshot) for side in (base, head))
    if new.generates(user) and _GENERATED.search(base.sources.text(gone.path)[:5000]):
        return "the build may generate it"
    left = head.sources.declaring(PACKAGE + package, "java")
    if not all(conventions.is_test_code(path, head.sources.snapshot) for path in left):
        return ""
    gained = new.libraries(user) - old.libraries(user)
    return f"`{min(gained)}`, which is now a dependency, may supply it" if gained else ""


def inherited(head: Lookup, around: list[Definition], path: str, expr: facts.Expr) -> str:
    """A member of a base that gate cannot see hides whatever lies further out."""
    found = next(iter(head.trace(path, expr)), None)
    if not isinstance(found, Definition):
        return ""
    if facts.subject(expr) not in library.OFTEN_NESTED and (
        head.is_class(found) or not found.through
    ):
        return ""
    for cls in around:
        lineage = head.lineage(*cls.key)
        if head.provider(lineage, facts.subject(expr)):
            break
        if None in lineage.classes and not facts.is_called(expr):
            return f"`{cls.name}` may inherit another `{facts.subject(expr)}`"
    return ""
