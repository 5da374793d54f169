"""`missing-file`, `missing-symbol` and `ambiguous-symbol`: the spec names what is not there."""

from collections.abc import Iterator

from gate.audit.diff.keys import symbols_of
from gate.audit.rules.inputs import SpecInputs
from gate.audit.scope.declared import files_of, locate, matches
from gate.model import Finding, Related, SymbolId, symbol_id
from gate.specs.spec import Breaking, Grant, Named
from gate.support import paths
from gate.support.text import did_you_mean, listed, nearest

_MOST_FILES = 200  # that are read for the nearest names


def check(inputs: SpecInputs) -> Iterator[Finding]:
    if inputs.before_work:
        from gate.audit.rules import spec_prose

        yield from spec_prose.check(inputs)
    if inputs.spec.excludes:
        from gate.audit.rules import unmatched_pattern

        yield from unmatched_pattern.check_spec(inputs)
    spec, graph = inputs.spec, inputs.graph
    created = [g.pattern for g in spec.grants if g.key == "creates" and not g.symbols]
    for grant in spec.touches:
        files, pattern = files_of(grant, graph.snapshot), grant.pattern
        for named in grant.symbols if files else ():
            yield from _symbol(inputs, named, matches(graph, grant, named), files)
        is_new = any(paths.matches(pattern, new) or paths.matches(new, pattern) for new in created)
        if not (files or is_new):
            yield _missing_file(inputs, pattern, grant.line)
    for entry in spec.breaking:
        grants = [Grant("touches", entry.file)] if entry.file else spec.touches
        files = [path for grant in grants for path in files_of(grant, graph.snapshot)]
        if entry.file and not files:
            yield _missing_file(inputs, entry.file, entry.line)
        else:
            yield from _symbol(inputs, entry, locate(entry, spec, graph), files)


def _missing_file(inputs: SpecInputs, pattern: str, line: int) -> Finding:
    files = inputs.graph.snapshot.entries
    name = paths.basename(pattern).lower()
    alike = [path for path in files if paths.basename(path).lower() == name]
    close = nearest(pattern, alike or files) or sorted(alike)[:3]
    hint = _or_new(f"did you mean {listed(close, 'or')}?" if close else "", "file")
    verb = "matches no file" if paths.has_wildcard(pattern) else "does not exist"
    message = f"`{pattern}` {verb}"
    return Finding("missing-file", "error", inputs.spec.path, line, None, message, hint)


def _symbol(
    inputs: SpecInputs, named: Named | Breaking, found: list[SymbolId], files: list[str]
) -> Iterator[Finding]:
    """Under `touches` a name may mean one symbol in each file; under `breaking_changes`, one."""
    found = list({inputs.graph.names.declarations(*each)[0]: each for each in found}.values())
    if not found:
        yield _missing_symbol(inputs, named, files)
    elif len(found) > (1 if isinstance(named, Breaking) else len({each.path for each in found})):
        yield _ambiguous(inputs, named, found)


def _ambiguous(inputs: SpecInputs, named: Named | Breaking, found: list[SymbolId]) -> Finding:
    path, line, name = inputs.spec.path, named.line, named.name
    is_spread = len({each.path for each in found}) > 1
    shown = [symbol_id(*each) if is_spread else each.name for each in found]
    firsts = (
        (each.path, symbols_of(inputs.graph, each.path).named[each.name][0]) for each in found[:10]
    )
    related = tuple(Related(file, symbol.line, symbol.signature) for file, symbol in firsts)
    message = f"`{name}` names {len(found)} symbols"
    hint = f"say which: {listed(shown, 'or')}" + (", with `file`" if "::" in shown[0] else "")
    return Finding("ambiguous-symbol", "error", path, line, name, message, hint, related)


def _missing_symbol(inputs: SpecInputs, named: Named | Breaking, files: list[str]) -> Finding:
    graph, path, line, name = inputs.graph, inputs.spec.path, named.line, named.name
    graph.load(files[:_MOST_FILES])
    leaf = name.rpartition(".")[2]
    unread = [f for f in files if symbols_of(graph, f).outline.skipped or graph.damage(f, leaf)]
    if unread and (len(unread) == len(files) or graph.key(unread[0])):
        message = f"`{name}` could not be looked for, since {unread[0]} is not analysed in full"
        hint = "name the whole file instead"
        return Finding("missing-symbol", "note", path, line, name, message, hint)
    known = {full for file in files[:_MOST_FILES] for full in symbols_of(graph, file).named}
    by_leaf = {full.rpartition(".")[2]: full for full in sorted(known)}
    close = did_you_mean(name, known) or did_you_mean(
        "".join(by_leaf[n] for n in nearest(leaf, by_leaf, 1)), known, 1
    )
    several = "the repository" if isinstance(named, Breaking) else "the files named"
    message = f"there is no `{name}` in {files[0] if len(files) == 1 else several}"
    return Finding("missing-symbol", "error", path, line, name, message, _or_new(close, "symbol"))


def _or_new(question: str, noun: str) -> str:
    rest = f"new {noun} belongs under `creates`"
    return f"{question} A {rest}" if question else f"a {rest}"
