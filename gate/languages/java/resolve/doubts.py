"""Why a fault in Java may be none: the name comes from outside the repository's source."""

import re

from gate.graph import unbound
from gate.graph.lookup import Lookup
from gate.graph.values import Definition, Missing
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


def supplied(base: Lookup, head: Lookup, path: str, use: facts.Reference, missing: Missing) -> str:
    """Why a name that is neither declared nor imported may compile all the same."""
    name, sources = missing.name, head.sources
    if sources.facts(path).outline.damage or unbound.may_be_local(sources, path, use):
        return unbound.MAY_BE_LOCAL
    if name[:1].islower():
        # `org.example.Type` begins with a package, and `order.total()` with a variable.
        following = facts.step_after(use.expr, facts.SUBJECT)
        is_qualifier = following and facts.is_name(following) and not facts.is_called(use.expr, 2)
        if is_qualifier or facts.root_kind(use.expr) == facts.TYPE:
            return "it may be a package"
        return ""
    if not is_known_class(head, name):
        if Modules(sources.snapshot).generates(path):
            return "the build may generate it"
        if _is_shared(head, path):
            return "a library may add it to this package"
    return unbound.precedent(base, name, "java")


def is_known_class(head: Lookup, name: str) -> bool:
    """Files import a class of this name, so an unseen base is not likely to have one inside it."""
    is_class_name = name[:1].isupper() and not name.isupper() and name not in library.OFTEN_NESTED
    imports = unbound.imports_of(head.sources, name, "java") if is_class_name else ()
    return name in library.OFTEN_IMPORTED or any(map(_takes_a_class, imports))


def _takes_a_class(item: facts.Import) -> bool:
    """Whether an import takes a class from a package, and not a member from a class."""
    return item.use != "static" and item.expr[-2][:1].islower()


def _is_shared(head: Lookup, path: str) -> bool:
    """Only tests are in the file's package, so what they test is outside the repository."""
    files = head.sources.declaring(PACKAGE + head.site(path, "").space, "java")
    return all(conventions.is_test_code(file, head.sources.snapshot) for file in files)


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
