"""`why`: the commits and documents behind a symbol, a line, a file or some words."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated

from gate.explore.history import search
from gate.explore.history.log import Log
from gate.explore.history.shaping import Citations, Cited, Subject
from gate.explore.history.trace import Step
from gate.explore.query import documents, naming
from gate.explore.query.asking import About, Limit, Page, page_of
from gate.explore.query.codebase import Codebase
from gate.explore.query.documents import Hit
from gate.explore.query.past import caveat, log_of
from gate.explore.query.values import Symbol, describe
from gate.git.process import FILL_CLONE
from gate.model import SymbolId, symbol_id
from gate.support.errors import GateError
from gate.support.text import counted

Topic = Annotated[
    str, About("A symbol's name or id, a file, FILE:LINE, or words.", "SUBJECT", is_phrase=True)
]

_NO_REASON = "the record gives no reason: no commit here has more than a subject, and no document"
_NO_CONTENT = f"this partial clone lacks older files, so its history is partial; {FILL_CLONE}"
_REASON_LINES = 6


@dataclass(frozen=True)
class Why:
    symbol: Symbol | None  # None for words
    line: int | None
    commits: Page[Cited]  # newest first, or for words best first; a cut list keeps the oldest
    cosmetic: Page[str]  # the commits that are left out
    ignored: Page[str]
    documents: Page[Hit]
    uncommitted: bool  # the working tree has changed it
    has_reason: bool
    has_all_words: bool
    partial: str | None

    def lines(self) -> Iterator[str]:
        if self.symbol:
            yield str(self.symbol) + (f"  (line {self.line})" if self.line else "")
        yield from ["it has changes that are not committed"] if self.uncommitted else []
        yield from [] if self.has_all_words else ["some of these have only some of the words"]
        none = "no commit found" if self.symbol else "no commit's message matches"
        for line in self.commits.section("commits", self._commit, none):
            yield from line.split("\0")
        left = {"cosmetic commit": self.cosmetic.total, "ignored revision": self.ignored.total}
        if any(left.values()):
            yield f"left out: {', '.join(counted(n, what) for what, n in left.items() if n)}"
        yield from documents.section(self.documents, "documents")
        if not self.has_reason and self.partial:
            yield "what this clone has of the record does not say why"
        elif not self.has_reason:
            yield f"{_NO_REASON} {'names it' if self.symbol else 'matches'}"
        yield from caveat(self.partial)

    def _commit(self, cited: Cited) -> str:
        is_elsewhere = self.symbol and cited.id != self.symbol.id
        facts = [
            " as ".join(filter(None, (cited.change, cited.id if is_elsewhere else None))),
            f"changed line {self.line}" if cited.changed_the_line else "",
            f"first in {cited.release}" if cited.release else "in no release",
            *(reference.text for reference in cited.references),
            *(f"with {path}" for path in cited.documents),
        ]
        said = [line for line in (cited.reason or "").split("\n") if line.strip()]
        said[_REASON_LINES:] = ["…"] if said[_REASON_LINES:] else []
        if cited.reason_from and cited.reason_from != cited.commit:
            said[-1] += f"  (from the merge {cited.reason_from[:10]})"
        return "\0      ".join(
            [
                f"{cited.commit[:10]}  {cited.date}  {cited.author}  {cited.subject}",
                "; ".join(filter(None, [*facts, "" if said else "no reason given"])),
                *(f"> {line}" for line in said),
            ]
        )


def why(code: Codebase, subject: Topic, *, limit: Limit = 20) -> Why:
    """The commits, specs and decisions behind some code. Use before changing what looks odd."""
    log, (node, line) = log_of(code), _meant(code, subject.strip())
    return _of_code(code, log, node, line, limit) if node else _of_words(code, log, subject, limit)


def _meant(code: Codebase, given: str) -> tuple[SymbolId | None, int]:
    """What looks like an id or a path must be one. A name that nothing has is a word."""
    placed = re.fullmatch(r"(.+?):(\d{1,9})(:\d+)?", given)
    file, line = (placed[1], int(placed[2])) if placed else (given, 0)
    if _is_file(code, given):
        return SymbolId(code.file(given), ""), 0
    if "::" in given and (_is_file(code, head := given.partition("::")[0]) or _is_path(head)):
        return naming.find(code, given), 0
    if _is_file(code, file) or _is_path(file):
        path = code.file(file)
        if not line:
            raise GateError(f"{path} has no line 0")
        node = naming.at_line(code, path, line) if code.graph.key(path) else SymbolId(path, "")
        return SymbolId(path, node.name if node.name in code.graph.facts(path).named else ""), line
    if re.fullmatch(r"[\w$.:#>\\-]+(\(\))?", given) and naming.matches(code, given):
        return naming.find(code, given), 0
    return None, 0


def _is_file(code: Codebase, text: str) -> bool:
    with suppress(GateError):
        return code.path(text) in code.snapshot.entries
    return False


def _is_path(text: str) -> bool:
    return re.fullmatch(r"[^\s:]*/[^\s/:]*\w\.[A-Za-z]\w{0,9}", text) is not None


def _of_code(code: Codebase, log: Log, node: SymbolId, line: int, limit: int) -> Why:
    path, name = node
    found = Subject(log, code.store, path, name, line).shaping(limit)
    of_line = Subject(log, code.store, path, "", line).shaping().steps if name and line else None
    line_commits = {step.commit.id for step in of_line or ()}
    citations = Citations(log)

    def cite(step: Step) -> Cited:
        return replace(
            citations.cite(step.commit, step.place.path),
            change=step.change(log),
            id=symbol_id(step.place.path, step.place.name),
            changed_the_line=None if of_line is None else step.commit.id in line_commits,
        )

    # Where it began, and the commits of the line that was asked about, outlast a cut.
    steps = found.steps
    ranked = sorted(steps, key=lambda s: (s.commit.id not in line_commits, s is not steps[-1]))
    kept = {step.commit.id for step in ranked[:limit]}
    commits = page_of(sorted(steps, key=lambda step: step.commit.id not in kept), limit, cite)
    named = documents.naming_it(code, node, found.ids, limit, is_whole=bool(name or not line))
    return Why(
        describe(code.graph, node),
        line or None,
        commits,
        page_of(found.cosmetic, limit, str),
        page_of(found.ignored, limit, str),
        named,
        found.is_uncommitted,
        bool(named.total) or any(citations.has_reason(step.commit) for step in steps),
        True,
        log.partial or (_NO_CONTENT if found.lacks_content else None),
    )


def _of_words(code: Codebase, log: Log, words: str, limit: int) -> Why:
    hits, has_all_words = documents.searched(code, documents.documents_of(code), words, limit)
    commits = [commit for commit in log.commits.values() if commit.id not in log.ignored]
    found = search.search([(commit.subject, commit.message) for commit in commits], words, limit)
    citations, nothing = Citations(log), Page[str]((), 0, False)
    best = [commits[match.place] for match in found.matches]
    return Why(
        None,
        None,
        Page(tuple(map(citations.cite, best)), found.total, found.total > limit),
        nothing,
        nothing,
        hits,
        False,
        bool(hits.total) or any(map(citations.has_reason, best)),
        has_all_words and found.has_all_words,
        log.partial,
    )
