"""`history`: a search of the project's documents, and the symbols that they name."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from gate.audit.scope.declared import is_nested
from gate.explore.history import documents, search
from gate.explore.history.documents import Document
from gate.explore.history.kinds import Kind
from gate.explore.history.links import Link, Linker, leaf_of
from gate.explore.history.log import Log
from gate.explore.history.memo import Memo
from gate.explore.history.passages import Mention, Passage
from gate.explore.query import scratchpad
from gate.explore.query.asking import About, Limit, Page, Words, page_of
from gate.explore.query.codebase import Codebase
from gate.explore.query.past import caveat, log_of
from gate.model import SymbolId, symbol_id
from gate.specs.spelling import is_compound
from gate.support import paths

Kinds = Annotated[Sequence[Kind], About("Only this kind; repeatable. Commits only if named.")]

_MOST_LINKS = 10
_MOST_MENTIONS = 60  # of one passage, nearest the match first
_LONGEST_QUOTE = 240
_BY_WEIGHT = ("decision", "context", "spec", "lesson", "note", "report", "audit", "release")


@dataclass(frozen=True)
class Hit:
    """A passage of a document, and the files and symbols that the passage names."""

    id: str  # a path, `note:ID` or `commit:ID`
    line: int
    kind: Kind
    title: str
    heading: str
    snippet: str
    names: tuple[Link, ...]

    def lines(self) -> Iterator[str]:
        place = self.id[:17] if self.kind == "commit" else self.id
        place += "" if self.kind in ("commit", "note") else f":{self.line}"
        headings = " > ".join(dict.fromkeys(filter(None, (self.title, self.heading))))
        yield f"{place}  [{self.kind}]  {headings}".rstrip()
        yield f"    {self.snippet}"
        if self.names:
            shown = (f"{n.id}{' (guessed)' * (n.confidence == 'guessed')}" for n in self.names)
            yield f"    names {', '.join(shown)}"


@dataclass(frozen=True)
class Hits:
    hits: Page[Hit]
    has_all_words: bool  # else nothing has every word, and these have some
    partial: str | None

    def lines(self) -> Iterator[str]:
        title = "matches" if self.has_all_words else "nothing has all the words; with some"
        yield from section(self.hits, title, "nothing in the record matches")
        yield from caveat(self.partial)


def history(code: Codebase, words: Words, *, kind: Kinds = (), limit: Limit = 10) -> Hits:
    """Search specs, audits, lessons, notes and decision records. Use before writing a spec."""
    log = log_of(code) if "commit" in kind else None
    hits, has_all_words = searched(code, documents_of(code, kind), words, limit, log)
    return Hits(hits, has_all_words, log.partial if log else None)


def documents_of(code: Codebase, kinds: Collection[Kind] = ()) -> list[Document]:
    memo = Memo(code.git.common_dir if code.git else None)
    root = code.root if code.git and code.git.has_working_tree else None
    found = documents.in_snapshot(code.snapshot, memo, root, kinds)
    found = [document for document in found if not code.is_ignored(document.id)]
    has_notes = "note" in (kinds or ["note"])
    return [*found, *(notes_in(code.git.common_dir) if code.git and has_notes else ())]


def notes_in(common_dir: str) -> Iterator[Document]:
    for note in reversed(scratchpad.read_notes(common_dir)[0]):
        title = " ".join(filter(None, (note.time[:10], note.author)))
        yield documents.of_text(str(note.id), "note", title, note.text, note.symbols)


def searched(
    code: Codebase, among: Sequence[Document], words: str, limit: int, log: Log | None = None
) -> tuple[Page[Hit], bool]:
    """With a log, its commits' messages are searched too."""
    passages = [(document, passage) for document in among for passage in document.passages]
    commits = list(log.commits.values()) if log else []
    texts = [(heading, text) for _, (_, heading, text) in passages]
    found = search.search([*texts, *((c.subject, c.message) for c in commits)], words, limit)
    linker = Linker(code.graph)

    def source(match: search.Match) -> tuple[Document, Passage]:
        if match.place < len(passages):
            return passages[match.place]
        commit = commits[match.place - len(passages)]
        document = documents.of_text(commit.id, "commit", commit.subject, commit.message)
        return document, document.passages[0]

    chosen = [(*source(match), match) for match in found.matches]
    nearby = [_nearest(document, passage, match.row) for document, passage, match in chosen]
    linker.prepare(mention for mentions in nearby for mention in mentions)
    hits = []
    for (document, passage, match), mentions in zip(chosen, nearby, strict=True):
        line, links = passage[0] + match.row, linker.links(document, passage, mentions)
        links.sort(key=lambda link: (link.confidence == "guessed", abs(link.line - line)))
        hits.append(_hit(document, line, passage[1], match.snippet, links))
    return Page(tuple(hits), found.total, found.total > limit), found.has_all_words


def naming_it(
    code: Codebase, node: SymbolId, former: Collection[str], limit: int, *, is_whole: bool
) -> Page[Hit]:
    """The passages that name a symbol or a file, or one of its `former` ids.

    With `is_whole`, those that name a symbol in it too.
    """
    path, name = node
    within = code.graph.facts(path).named if is_whole else ()
    inner = [each for each in within if not name or is_nested(each, name)]
    own = symbol_id(*node)
    ids = {own, *(symbol_id(*code.graph.names.declarations(path, each)[0]) for each in inner)}
    old = {each.partition("::")[2] or each for each in former} - {name or path}
    old = {text for each in old for text in (each, leaf_of(each)) if _is_telling(text, each)}
    leaves = set(map(leaf_of, [*inner, *old]))
    spelled = leaves if name else {*leaves, *map(paths.basename, (path, *old))}
    may_name = re.compile("|".join(map(re.escape, spelled))).search
    candidates = []
    for document in documents_of(code):
        for passage in document.passages:
            if document.declared or may_name(passage[2]):
                every = document.mentions(passage)
                fit = [
                    m for m in every if (leaf_of(m[2]) in leaves if m[1] == "symbol" else not name)
                ]
                candidates += [(document, passage, fit)] if fit else []
    linker, found = Linker(code.graph), []
    linker.prepare(mention for *_, mentions in candidates for mention in mentions)
    for document, passage, mentions in candidates:
        links = [link for link in linker.links(document, passage, mentions) if link.id in ids] or [
            Link(own, mention[0], "guessed")
            for mention in mentions
            if mention[2] in old and not linker.links(document, passage, [mention])
        ][:1]
        if links:
            quote = passage[2].split("\n")[links[0].line - passage[0]].strip()[:_LONGEST_QUOTE]
            found.append(_hit(document, links[0].line, passage[1], quote, links))

    def weight(hit: Hit) -> tuple[bool, int]:
        return hit.names[0].confidence == "guessed", _BY_WEIGHT.index(hit.kind)

    return page_of(sorted(found, key=weight), limit, lambda hit: hit)


def section(hits: Page[Hit], title: str, none: str = "") -> Iterator[str]:
    for line in hits.section(title, lambda hit: "\0".join(hit.lines()), none):
        yield from line.split("\0")


def _is_telling(text: str, whole: str) -> bool:
    return is_compound(text) or (text == whole and "." in text)


def _nearest(document: Document, passage: Passage, row: int) -> list[Mention]:
    # What a spec declares is the subject of all its text.
    found = dict.fromkeys([*document.mentions(passage), *document.declared])
    return sorted(found, key=lambda mention: abs(mention[0] - passage[0] - row))[:_MOST_MENTIONS]


def _hit(document: Document, line: int, heading: str, snippet: str, links: Sequence[Link]) -> Hit:
    names = tuple(links[:_MOST_LINKS])
    return Hit(document.id, line, document.kind, document.title, heading, snippet, names)
