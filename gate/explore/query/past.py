"""`co-changed` and `owners`: what the commits say of a file or a symbol."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from gate.explore.history.companions import CoChanges, Companion
from gate.explore.history.log import Commit, Log, Person
from gate.explore.query import naming
from gate.explore.query.asking import About, Limit, Page, page, page_of
from gate.explore.query.codebase import Codebase
from gate.model import SymbolId, symbol_id
from gate.specs.policy.owners import Owners as CodeOwners
from gate.support import paths
from gate.support.text import counted

Target = Annotated[str, About("A file, a folder, or a symbol's name or id.", "TARGET")]


@dataclass(frozen=True)
class CoChanged:
    target: str
    commits: int  # of the target; merges, sweeps and ignored revisions are not counted
    companions: Page[Companion]
    partial: str | None

    def lines(self) -> Iterator[str]:
        yield f"{self.target}  {counted(self.commits, 'commit')}"
        yield from self.companions.section(
            "changed with it",
            lambda c: f"{c.together:>4} {c.together / c.commits:>4.0%}  {c.path}  {c.latest[:10]}",
            none="no other file changed with it",
        )
        yield from caveat(self.partial)


@dataclass(frozen=True)
class Author:
    name: str
    email: str
    commits: int
    first: str  # days
    last: str
    latest: str  # their last commit


@dataclass(frozen=True)
class Owners:
    target: str
    commits: int  # of the target; merges, bots' and ignored revisions are not counted
    authors: Page[Author]
    code_owners: tuple[str, ...]
    partial: str | None

    def lines(self) -> Iterator[str]:
        yield f"{self.target}  {counted(self.commits, 'commit')}"
        yield from [f"CODEOWNERS: {' '.join(self.code_owners)}"] if self.code_owners else []
        yield from self.authors.section("authors", self._line, none="no commit names an author")
        yield from caveat(self.partial)

    def _line(self, who: Author) -> str:
        share = f"{who.commits:>4} {who.commits / self.commits:>4.0%}"
        return f"{share}  {who.name} <{who.email}>  {who.first} to {who.last}"


def co_changed(code: Codebase, target: Target, *, limit: Limit = 20) -> CoChanged:
    """The files that usually change with a file or symbol. Use to see what a change may miss."""
    log, node = log_of(code), _node(code, target)
    together, name = CoChanges(log), symbol_id(*node) or "."
    commits = [c.id for c in _commits(code, log, node) if c.id in together.files]
    own = {node.path, *code.snapshot.below(node.path)}
    found = [c for c in together.within(commits, name, own) if not code.is_ignored(c.path)]
    return CoChanged(name, len(commits), page(found, limit), log.partial)


def owners(code: Codebase, target: Target, *, limit: Limit = 10) -> Owners:
    """Who has changed a file, folder or symbol, and its CODEOWNERS. Use to find whom to ask."""
    log, node = log_of(code), _node(code, target)
    work: dict[Person, list[Commit]] = {}
    for commit in _commits(code, log, node):
        work.setdefault(log.author(commit), []).append(commit)
    people = sorted((who for who in work if not who.is_bot), key=lambda who: -len(work[who]))

    def author(who: Person) -> Author:
        days = sorted(commit.date for commit in work[who])
        return Author(*who, len(days), days[0], days[-1], work[who][0].id)

    listed = CodeOwners(code.snapshot)
    files = (code.snapshot.below(node.path) or [node.path]) if listed.entries else []
    named = Counter(owner for path in files for owner in listed.of(path))
    return Owners(
        symbol_id(*node) or ".",
        sum(len(work[who]) for who in people),
        page_of(people, limit, author),
        tuple(owner for owner, _ in named.most_common(limit)),
        log.partial,
    )


def log_of(code: Codebase) -> Log:
    """Never kept: a commit or a rebase leaves the files as they were."""
    return Log(code.repository, code.snapshot, code.repository.head)


def caveat(partial: str | None) -> list[str]:
    return [f"note: {partial}"] if partial else []


def _node(code: Codebase, target: str) -> SymbolId:
    """Unlike in the graph's questions, any file or folder will do."""
    if code.path(target) in code.snapshot:
        return SymbolId(code.path(target), "")
    return naming.find(code, target)


def _commits(code: Codebase, log: Log, node: SymbolId) -> list[Commit]:
    path, name = node
    if name:
        from gate.explore.history.shaping import Subject

        steps = Subject(log, code.store, path, name).shaping().steps
        return [s.commit for s in steps if s.commit.touches and s.commit.id not in log.ignored]
    if not path:
        return list(log.work())
    is_folder = path not in code.snapshot.entries  # then what has been deleted from it counts
    return [
        commit
        for commit in log.work()
        if any(paths.is_within(now, path) for now in log.present_names[commit.id].values())
        or (is_folder and any(paths.is_within(then, path) for _, then, _ in commit.touches))
    ]
