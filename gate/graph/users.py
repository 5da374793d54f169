"""Who uses a symbol, found without reading the whole repository."""

from collections.abc import Iterable, Iterator

from gate.graph.graph import Graph, Use
from gate.graph.modules import UNNAMED_EXPORTS
from gate.graph.values import Definition, Object
from gate.model import SymbolId
from gate.syntax import facts
from gate.syntax.facts import Expr, Facts, Reference


def mentions(expr: Expr, words: set[str] | frozenset[str]) -> bool:
    if not words.isdisjoint(expr[1:]):
        return True
    is_nested = "." in expr[1] and expr[0] not in (facts.MODULE, facts.REQUIRE)
    return is_nested and not words.isdisjoint(expr[1].split("."))


def words_in(expr: Expr) -> set[str]:
    """Each word that an expression `mentions`."""
    is_nested = expr[0] not in (facts.MODULE, facts.REQUIRE)
    return {*expr[1:], *(expr[1].split(".") if is_nested else ())}


def may_reach(expr: Expr, words: set[str]) -> bool:
    return mentions(expr, words) or facts.root(expr) in (facts.REQUIRE, facts.SUPER)


def _stated(found: Facts, expr: Expr) -> list[Expr]:
    """A binding's expression, with the values of the symbols that it names."""
    symbols = found.named.get(facts.subject(expr), ()) if facts.root(expr) == facts.SYMBOL else ()
    return [expr, *(symbol.value for symbol in symbols)]


def candidates(graph: Graph, targets: Iterable[SymbolId]) -> tuple[list[str], set[str]]:
    """The files that may use some symbols of one family, and the names that they go by."""
    wanted: set[SymbolId] = set()
    constructors: set[SymbolId] = set()
    for path, name in targets:
        # A constructor is called by its class's name, or a subclass's.
        if any(map(graph.language(path).constructs, graph.facts(path).named.get(name, ()))):
            owner = SymbolId(path, name.rpartition(".")[0])
            wanted |= {owner, *descendants(graph, owner)}
            constructors.update(graph.names.declarations(path, name))
        else:
            wanted.update(graph.names.declarations(path, name))
    # Nearly every file holds a constructor's own name, so that is not searched for.
    files, words = _candidates(graph, wanted)
    files = sorted({*files, *(path for path, _ in constructors)})
    return files, words | {name.rpartition(".")[2] for _, name in constructors}


def users(graph: Graph, target: SymbolId) -> Iterator[tuple[str, Reference, Use]]:
    """Every resolved use of a symbol."""
    declarations = graph.names.declarations(*target)
    files, words = candidates(graph, [target])
    for file in files:
        for reference in graph.facts(file).references:
            if may_reach(reference.expr, words):
                yield from (
                    (file, reference, u)
                    for u in graph.uses(file, reference)
                    if u.target in declarations
                )


def callers(graph: Graph, target: SymbolId) -> set[SymbolId]:
    """The symbols that call this one. Code at the top of a file has the name ""."""
    return {
        SymbolId(path, reference.owner)
        for path, reference, use in users(graph, target)
        if use.is_call
    }


def descendants(graph: Graph, cls: SymbolId) -> set[SymbolId]:
    """Every class in the repository that inherits from one."""
    if cls not in graph.subclasses:
        graph.subclasses[cls] = _descendants(graph, cls)
    return graph.subclasses[cls]


def _descendants(graph: Graph, cls: SymbolId) -> set[SymbolId]:
    found: set[SymbolId] = set()
    fresh = {cls}
    while fresh:
        files, words = _candidates(graph, fresh)
        children = {
            SymbolId(file, symbol.name)
            for file in files
            for symbol in graph.facts(file).symbols
            if any(
                mentions(base, words) or facts.root(base) == facts.REQUIRE for base in symbol.bases
            )
            and cls in graph.names.lineage(file, symbol.name).classes[1:]
        }
        fresh = children - found
        found |= fresh
    return found


def _candidates(graph: Graph, targets: set[SymbolId]) -> tuple[list[str], set[str]]:
    """The files that may use some symbols, and all the names that the symbols go by."""
    family = graph.family(graph.language(min(targets).path).family)
    words = {name.rpartition(".")[2] for _, name in targets}
    fresh, searched = set(words), set(words) - set(UNNAMED_EXPORTS)
    files = {path for path, _ in targets}
    unnamed: set[str] = set()
    while fresh:
        files.update(graph.containing(searched, family))
        graph.load(files)
        aliases = {(file, name) for file in files for name in _aliases(graph, file, words, targets)}
        exporters = {file for file, name in aliases if name in UNNAMED_EXPORTS} - unnamed
        for file in exporters:
            files.update(graph.spelling(graph.resolver(file).spellings(file), family))
        unnamed |= exporters
        names = {name for _, name in aliases} - words
        words |= names
        fresh, searched = names | exporters, names - set(UNNAMED_EXPORTS)
    return sorted(files), words


def _aliases(graph: Graph, path: str, words: set[str], targets: set[SymbolId]) -> Iterator[str]:
    """The names in a file that stand for one of the targets."""
    found = graph.facts(path)
    for table in (*found.outline.members.values(), found.outline.exports or {}):
        for name, expr in table.items():
            if any(
                mentions(e, words) or facts.root(e) == facts.REQUIRE for e in _stated(found, expr)
            ):
                value = graph.names.evaluate(path, expr)
                for seen in (value, graph.names.stored(value)):
                    if isinstance(seen, Definition | Object) and (seen.path, seen.name) in targets:
                        yield from [name] if isinstance(seen, Definition) else []
