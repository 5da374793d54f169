"""The requests that a file makes."""

import re
from collections.abc import Iterator

from gate.graph.routes import patterns
from gate.graph.routes.files import Files
from gate.graph.routes.patterns import ANY, HOLE, METHODS, ORIGIN, Asked, method_in
from gate.graph.routes.route import Request, methods_of
from gate.graph.routes.table import Row
from gate.graph.routes.terms import File, Scope, Term
from gate.graph.routes.values import Given, Values
from gate.syntax.source import line_at

_MOST_WRAPPERS = 2


class Requests:
    """Reads calls of HTTP clients, and of the repository's own functions that wrap one."""

    def __init__(self, files: Files) -> None:
        self.literals: set[Term] = set()  # those that the requests so far were made of
        self._files = files
        self._values = Values(files, follows_callers=False)
        self._default_bases: dict[str, str] = {}

    def in_file(self, file: File) -> Iterator[Request]:
        marks = {mark for scope in file.scopes for mark in scope.marks}
        for call in (call for call in file.calls if call not in marks):
            self._values.literals.clear()
            for _ in self._values.rounds(call):
                for method, asked in dict.fromkeys(self._made_by(call, {}, _MOST_WRAPPERS)):
                    self.literals |= self._values.literals
                    owner = self._files.owner(file.path, call.start)
                    yield Request(method, asked, owner, line_at(file.source, call.parts[0].end))

    def _made_by(self, call: Term, given: Given, depth: int) -> Iterator[tuple[str, Asked]]:
        if depth and self._passes_path(call, given):
            functions = self._values.functions(call)
            found = [each for f in functions for each in self._through(call, f, given, depth)]
            if found:
                yield from found
                return
        for row in call.scope.file.table.clients:
            is_named = row.verbs == "*" or call.verb in row.verbs.split()
            written = call.argument(row.path) if is_named else None
            if written is None or (row.verbs == "*" and not call.argument(row.methods)):
                continue
            url = self._values.text(written, given)
            if url in (HOLE, ORIGIN, "") or not self._is_client(call, row):
                continue
            if (base := self._base(call)) and "://" not in url:
                url = f"{base.rstrip('/')}/{url.lstrip('/')}"
            if asked := patterns.asked(url, row.is_relative):
                yield self._method(call, row, given), asked
                return

    def _passes_path(self, call: Term, given: Given) -> bool:
        for term in call.positional[:2]:
            first = term.parts[0] if term.kind == "join" and term.parts else term
            if first.kind == "string" and re.match(r"/\w|[\w-]+/", first.text):
                return True
            if given and first.kind == "name":
                return True
        return False

    def _through(
        self, call: Term, function: Scope, given: Given, depth: int
    ) -> Iterator[tuple[str, Asked]]:
        """The requests of a function whose paths come from this call of it."""
        passed = self._values.arguments(call, function)
        inner = {name: self._values.text(value, given) for name, value in passed.items()}
        option = call.argument("method")
        for each in function.file.calls:
            if function in each.scope.outwards():
                own = {asked for _, asked in self._made_by(each, {}, 0)}
                for method, asked in self._made_by(each, inner, depth - 1):
                    if option:
                        method = method_in(self._values.text(option, given)) or ANY
                    if asked not in own:
                        yield method, asked

    def _is_client(self, call: Term, row: Row) -> bool:
        receiver = call.receiver
        origins = self._values.origins(receiver, enters=False)
        names = [each.dotted or each.text for each in filter(None, (receiver, *origins))]
        spelled = " ".join(names) or (receiver.kind if receiver else "")
        if re.search(call.scope.file.table.calls.not_clients, spelled):
            return False
        if any(each.kind == "list" for each in origins):
            return False
        if not row.target or call.argument(row.target) is None:
            return re.search(row.receivers, spelled) is not None
        handlers = self._values.origins(call.argument(row.target), enters=False)
        is_route = any(each.kind == "function" for each in handlers)
        return not is_route and re.search(row.receivers, spelled) is not None

    def _base(self, call: Term) -> str:
        """The base URL that a call's client was made with."""
        calls = call.scope.file.table.calls
        client = call.receiver or call.parts[0]
        for made in (call, *self._values.origins(client)):
            for name in calls.bases.split():
                option = made.argument(name) if made.kind == "call" else None
                option = option or call.scope.look_up(f"{client.dotted}.{name}", call.start)
                if option:
                    return self._values.text(option).replace(HOLE, ORIGIN)
        if not calls.default_base.startswith(f"{client.dotted}."):
            return ""
        if calls.default_base not in self._default_bases:
            files = self._files.holding(calls.default_base, call.path)
            scopes = (scope for file in files for scope in file.scopes)
            values = (v for scope in scopes for v in scope.bindings.get(calls.default_base, ()))
            texts = {self._values.text(value) for value in values}
            only = texts.pop() if len(texts) == 1 else HOLE if texts else ""
            self._default_bases[calls.default_base] = only.replace(HOLE, ORIGIN)
        return self._default_bases[calls.default_base]

    def _method(self, call: Term, row: Row, given: Given) -> str:
        if written := call.argument(row.methods):
            text = self._values.text(written, given).upper()
            return text if text in METHODS else methods_of(call, row, self._values)[0]
        if row.is_chained:  # a builder, whose other calls give the method
            link = call
            while link.outer and link.outer.receiver is link:
                link = link.outer
            return next(filter(None, map(self._method_of_link, _chain(link))), row.default)
        if named := method_in(call.verb):
            return named
        for options in call.positional[1:] if row.methods else ():
            for each in self._values.origins(options):
                pairs = [
                    p for p in each.parts if p.kind == "pair" and p.text in row.methods.split()
                ]
                if pairs:
                    return method_in(self._values.text(pairs[0].parts[0], given)) or ANY
                is_open = each.kind != "list" or any(p.kind != "pair" for p in each.parts)
                if is_open and not given:
                    return ANY
        return row.default

    def _method_of_link(self, link: Term) -> str:
        given = link.argument("0") if link.verb == "method" else None
        if given:
            return method_in(given.text) or ANY
        return link.verb.upper() if link.verb.upper() in METHODS else ""


def _chain(call: Term | None) -> Iterator[Term]:
    while call and call.kind == "call":
        yield call
        call = call.receiver
