"""`profile`: the conventions that the commits show."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from gate.explore.history import habits, page
from gate.explore.history.habits import Habit
from gate.explore.query.asking import About
from gate.explore.query.codebase import Codebase
from gate.explore.query.past import log_of

Author = Annotated[str | None, About("Only this person's commits, by name or e-mail.", "NAME")]


@dataclass(frozen=True)
class Profile:
    author: str | None
    commits: int
    habits: tuple[Habit, ...]
    markdown: str
    partial: str | None

    def lines(self) -> Iterator[str]:
        return iter(self.markdown.splitlines())


def profile(code: Codebase, *, author: Author = None) -> Profile:
    """How commits are written here: subjects, naming, size and tests. Use before committing."""
    log = log_of(code)
    commits, name = habits.chosen(log, author)
    found = habits.habits(log, code.graph, commits)
    text = page.markdown(found, commits, name, log.partial)
    return Profile(name, len(commits), tuple(found), text, log.partial)
