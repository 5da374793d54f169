"""Conventions, counted from commits. Nothing here is advice that the counts do not give."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from gate.explore.history import messages
from gate.explore.history.kinds import kind_of
from gate.explore.history.log import Commit, Log
from gate.git import log as git
from gate.git.trees import Trees
from gate.graph.graph import Graph
from gate.support import paths
from gate.support.errors import GateError
from gate.support.text import counted, did_you_mean, to_bytes
from gate.syntax import conventions, facts
from gate.syntax.registry import language_for

Topic = Literal["Messages", "Size of a commit", "With a change to source", "Naming"]

_LATEST = 300  # commits: habits change
_LEAST_NAMES = 3
_MOST_FILES = 100  # a commit of more is an import, and not someone's naming
_TYPES = "feat|fix|docs|style|refactor|perf|test|build|ci|chore|revert|release|types"
_PREFIXES = {
    "a Conventional Commits type": rf"({_TYPES})(?:\([^)]*\))?!?: ",
    "a ticket": r"\[?([A-Z][A-Z0-9]+)-\d+\]?:? ",
    "a tag in brackets": r"\[([^\]]{1,30})\]:? ",
    "an area and a colon": r"([\w./{},-]{1,30}): ",
}
_STYLES = {
    "UPPER_CASE": r"[A-Z][A-Z0-9]+(_[A-Z0-9]+)*",
    "snake_case": r"[a-z][a-z0-9]*(_[a-z0-9]+)+",
    "camelCase": r"[a-z][a-z0-9]*([A-Z][a-z0-9]*)+",
    "PascalCase": r"([A-Z][a-z0-9]*)+",
    "kebab-case": r"[a-z][a-z0-9]*(-[a-z0-9]+)+",
}
_GROUPS = {
    **dict.fromkeys(facts.CALLABLE_KINDS, "functions"),
    **dict.fromkeys(facts.CLASS_KINDS, "types"),
    "constant": "constants",
}


@dataclass(frozen=True)
class Habit:
    """`count` of `of` commits, or names, are as `text` says."""

    topic: Topic
    text: str
    count: int
    of: int


def chosen(log: Log, author: str | None) -> tuple[list[Commit], str | None]:
    """The latest commits by people, or by the one whom `author` names; and that person's name."""
    commits = list(log.work())
    if author is None:
        return [c for c in commits if not log.author(c).is_bot][:_LATEST], None
    known: dict[str, set[str]] = {}
    for commit in commits:
        person = log.author(commit)
        known.setdefault(person.name, set()).update((*person, commit.name, commit.email))
    wanted = author.strip().casefold()
    names = [name for name, all_ in known.items() if wanted in map(str.casefold, all_)] or [
        name for name, all_ in known.items() if any(wanted in each.casefold() for each in all_)
    ]
    if not names:
        way_out = log.partial or did_you_mean(author, known) or "give a name or an e-mail address"
        raise GateError(f"no commit here is by `{author}`; {way_out}")
    if names[1:]:
        several = ", ".join(sorted(names)[:8])
        raise GateError(f"`{author}` fits {counted(len(names), 'author')}; name one: {several}")
    return [c for c in commits if log.author(c).name == names[0]][:_LATEST], names[0]


def habits(log: Log, graph: Graph, commits: Sequence[Commit]) -> list[Habit]:
    if not commits:
        return []
    found = [
        *_messages(commits),
        _most("Size of a commit", "changes at most {}", "file", (len(c.touches) for c in commits)),
    ]
    names: list[Habit] = []
    try:
        sizes = git.changed_lines(log.repository, [commit.id for commit in commits])
        found.append(_most("Size of a commit", "adds and removes at most {}", "line", sizes))
        names = list(_naming(log, graph, commits))
    except GateError:
        if not log.lacks_content:
            raise
    return [*found, *_company(log, commits), *names]


def _messages(commits: Sequence[Commit]) -> Iterator[Habit]:
    total = len(commits)
    forms: dict[str, Counter[str]] = {}
    rests = []
    for subject in (commit.subject for commit in commits):
        tried = ((form, re.match(pattern, subject)) for form, pattern in _PREFIXES.items())
        form, prefix = next(((f, m) for f, m in tried if m), ("", None))
        forms.setdefault(form, Counter())[prefix[1] if prefix else ""] += 1
        rests.append(subject[prefix.end() :].lstrip() if prefix else subject)
    for form, used in sorted(forms.items(), key=lambda item: -item[1].total()):
        if used.total() * 5 >= total:
            text = f"begins with {form} ({_commonest(used)})" if form else "has no prefix"
            yield Habit("Messages", f"The subject {text}", used.total(), total)

    def either(yes: str, no: str, test: Callable[[str], object]) -> Habit:
        count = sum(map(bool, map(test, rests)))
        return Habit("Messages", yes if count * 2 > total else no, max(count, total - count), total)

    yield either("Its first word is capitalized", "Its first word is not capitalized", _is_capital)
    yield either("It ends with a full stop", "It has no full stop", lambda r: r.endswith("."))
    firsts = Counter(word for rest in rests for word in re.findall(r"^[^\W\d_]+", rest))
    usual = Counter({word: count for word, count in firsts.most_common(5) if count > 1})
    if usual:
        yield Habit("Messages", f"Its first word is {_commonest(usual)}", usual.total(), total)
    yield _most("Messages", "It has at most {}", "character", (len(c.subject) for c in commits))
    yield Habit(
        "Messages", "There is a body", sum(bool(messages.reason(c)) for c in commits), total
    )
    cited = sum(bool(messages.references(commit)) for commit in commits)
    yield Habit("Messages", "An issue or a pull request is cited", cited, total)
    keys = (
        dict.fromkeys(map(str.capitalize, messages.TRAILER.findall(c.message))) for c in commits
    )
    for key, count in Counter(key for own in keys for key in own).most_common(3):
        if count * 5 >= total:
            yield Habit("Messages", f"There is a `{key}` line", count, total)


def _is_capital(text: str) -> bool:
    return text[:1].isupper()


def _commonest(used: Counter[str]) -> str:
    """A commit's words go to an agent as a quotation, never as markup."""
    words = (re.sub(r"[^\w./ -]", "", word)[:30] for word, _ in used.most_common(5))
    return ", ".join(f"`{word}`" for word in words if word.strip())


def _most(topic: Topic, text: str, unit: str, sizes: Iterable[int]) -> Habit:
    """The size that three in four stay within."""
    ordered = sorted(sizes)
    bound = ordered[(3 * len(ordered) - 1) // 4]
    said = f"{'It ' * text[0].islower()}{text.format(counted(bound, unit))}"
    return Habit(topic, said, sum(size <= bound for size in ordered), len(ordered))


def _company(log: Log, commits: Sequence[Commit]) -> Iterator[Habit]:
    counts: Counter[str] = Counter()
    total = 0
    for commit in commits:
        files = [path for _, path, _ in commit.touches]
        tests = {path for path in files if conventions.is_test_code(path, log.snapshot)}
        if any(language_for(path) and path not in tests for path in files):
            kinds = set(map(kind_of, files))
            total += 1
            counts["Test files change in the same commit"] += bool(tests)
            counts["A changelog or a release note does"] += "release" in kinds
            counts["A spec or a decision record does"] += bool(kinds & {"spec", "decision"})
    for place, (text, count) in enumerate(counts.items()):
        if count or not place:
            yield Habit("With a change to source", text, count, total)


def _naming(log: Log, graph: Graph, commits: Sequence[Commit]) -> Iterator[Habit]:
    styles: dict[str, Counter[str]] = {}
    for path, group, name in sorted(set(_new_names(log, graph, commits))):
        # One lower-case word fits every style, and says nothing.
        style = next(
            (s for s, form in _STYLES.items() if re.fullmatch(form, name.strip("_$#"))), ""
        )
        if style:
            styles.setdefault(f"{graph.language(path).family} {group}", Counter())[style] += 1
    for group, used in sorted(styles.items(), key=lambda item: -item[1].total())[:8]:
        ((style, count),) = used.most_common(1)
        if used.total() >= _LEAST_NAMES:
            yield Habit("Naming", f"New {group} are in {style}", count, used.total())


def _new_names(log: Log, graph: Graph, commits: Sequence[Commit]) -> Iterator[tuple[str, str, str]]:
    """Today's files and symbols whose names the commits brought into their file."""
    trees, blobs = Trees(log.repository), log.repository.blobs
    edits = [
        (commit, path, old or path, now)
        for commit in commits
        if len(commit.touches) <= _MOST_FILES
        for _, path, old in commit.touches
        if graph.key(now := log.present_names[commit.id].get(path, ""))
    ]
    graph.load(now for *_, now in edits)
    for commit, path, old, now in edits:
        was = trees.blob(log.commits[commit.parents[0]].tree, old) if commit.parents else None
        before, after = (
            (blob and blobs.read(blob)) or b"" for blob in (was, trees.blob(commit.tree, path))
        )
        if was is None:
            yield now, "files", paths.stem(now)
        for symbol in graph.facts(now).symbols:
            leaf = symbol.name.rpartition(".")[2]
            is_new = symbol.kind in _GROUPS and to_bytes(leaf) not in before
            if is_new and to_bytes(leaf) in after and not symbol.flags & facts.CONSTRUCTOR:
                yield now, _GROUPS[symbol.kind], leaf
