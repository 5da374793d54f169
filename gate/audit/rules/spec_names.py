"""`missing-file`, `missing-symbol` and `ambiguous-symbol`: the spec names what is not there."""

from collections.abc import Iterator

from gate.audit.rules.inputs import SpecInputs
from gate.audit.scope.declared import candidates, files_of, locate
from gate.graph.graph import Graph
from gate.model import Finding, Related, SymbolId, symbol_id
from gate.specs.spec import Grant, Named
from gate.support import paths
from gate.support.text import did_you_mean, listed, nearest


def check(inputs: SpecInputs) -> Iterator[Finding]:
    if inputs.before_work:
        from gate.audit.rules import spec_prose

        yield from spec_prose.check(inputs)
    spec, graph = inputs.spec, inputs.graph
    created = [
        grant.pattern for grant in spec.grants if grant.key == "creates" and not grant.symbols
    ]
    for grant in (grant for grant in spec.grants if grant.key == "touches"):
        files = files_of(grant, graph.snapshot)
        if files:
            for symbol in grant.symbols:
                yield from _symbol(
                    inputs, symbol.name, symbol.line, matches(graph, grant, symbol), files
                )
        elif not any(
            paths.matches(grant.pattern, path) or paths.matches(path, grant.pattern)
            for path in created
        ):
            yield _missing_file(inputs, grant.pattern, grant.line)
    for entry in spec.breaking:
        grants = (
            [Grant("touches", entry.file)]
            if entry.file
            else [g for g in spec.grants if g.key == "touches"]
        )
        files = [path for grant in grants for path in files_of(grant, graph.snapshot)]
        if entry.file and not files:
            yield _missing_file(inputs, entry.file, entry.line)
        else:
            yield from _symbol(
                inputs, entry.name, entry.line, locate(entry, spec, graph), files, across_files=True
            )


def matches(graph: Graph, grant: Grant, symbol: Named) -> list[SymbolId]:
    files = files_of(grant, graph.snapshot)
    graph.load(files)
    return [
        SymbolId(path, name)
        for path in files
        for name in candidates(graph.facts(path), symbol.name)
    ]


def _missing_file(inputs: SpecInputs, pattern: str, line: int) -> Finding:
    files = inputs.graph.snapshot.entries
    name = paths.basename(pattern).lower()
    alike = [path for path in files if paths.basename(path).lower() == name]
    close = nearest(pattern, alike or files) or sorted(alike)[:3]
    hint = f"did you mean {listed(close, 'or')}? " if close else ""
    verb = "matches no file" if paths.has_wildcard(pattern) else "does not exist"
    hint += "A new file belongs under `creates`" if hint else "a new file belongs under `creates`"
    return Finding(
        "missing-file", "error", inputs.spec.path, line, None, f"`{pattern}` {verb}", hint
    )


def _symbol(
    inputs: SpecInputs,
    name: str,
    line: int,
    found: list[SymbolId],
    files: list[str],
    across_files: bool = False,
) -> Iterator[Finding]:
    graph, path = inputs.graph, inputs.spec.path
    found = list({graph.names.declarations(*key)[0]: key for key in found}.values())
    if len(found) > (1 if across_files else len({file for file, _ in found})):
        shown = [symbol_id(*key) if len({f for f, _ in found}) > 1 else key[1] for key in found]
        related = tuple(
            Related(f, s.line, s.signature)
            for f, n in found[:10]
            for s in graph.facts(f).named[n][:1]
        )
        hint = f"say which: {listed(shown, 'or')}" + (", with `file`" if "::" in shown[0] else "")
        yield Finding(
            "ambiguous-symbol",
            "error",
            path,
            line,
            name,
            f"`{name}` names {len(found)} symbols",
            hint,
            related,
        )
    if found:
        return
    graph.load(files[:200])
    where = (
        files[0] if len(files) == 1 else "the files named" if not across_files else "the repository"
    )
    leaf = name.rpartition(".")[2]
    unread = [f for f in files if graph.facts(f).outline.skipped or graph.damage(f, leaf)]
    if unread and (len(unread) == len(files) or graph.key(unread[0])):
        message = f"`{name}` could not be looked for, since {unread[0]} is not analysed in full"
        yield Finding(
            "missing-symbol", "note", path, line, name, message, "name the whole file instead"
        )
        return
    known = {full for file in files[:200] for full in graph.facts(file).named}
    by_leaf = {full.rpartition(".")[2]: full for full in sorted(known)}
    close = did_you_mean(name, known) or did_you_mean(
        "".join(by_leaf[n] for n in nearest(leaf, by_leaf, 1)), known, 1
    )
    hint = (
        f"{close} A new symbol belongs under `creates`"
        if close
        else "a new symbol belongs under `creates`"
    )
    yield Finding(
        "missing-symbol", "error", path, line, name, f"there is no `{name}` in {where}", hint
    )
