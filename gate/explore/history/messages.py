"""What a commit message refers to, and the reason that it gives."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from gate.explore.history.log import Commit
from gate.support.text import word_set

Kind = Literal["pull-request", "issue", "unknown"]

_REFERENCE = re.compile(
    r"(?P<url>https?://[\w.:-]+/[\w./-]+?/"
    r"(?:(?:(?P<pulls>pull|pulls|merge_requests|pull-requests)|issues?|ticket)/\d+"
    r"|browse/[A-Z][A-Z0-9]+-\d+))"
    r"|(?<![\w&/#!-])(?:(?:[\w.-]+/[\w./-]+)?(?P<sign>[#!])|(?:GH|gh)-)[1-9]\d{0,6}(?![\w-])"
    r"|(?<![\w/-])(?P<project>[A-Z][A-Z0-9]{1,9})-[1-9]\d*(?![\w-]|\.\d)"
)
# They are written as a tracker's keys are.
_STANDARDS = word_set(
    "UTF UCS SHA MD ISO RFC PEP PSR CVE CWE AES RSA CRC IEEE ECMA ES GPL LGPL AGPL BSD CC HTTP TLS"
    " SSL CP WIN X86 ARM LATIN COVID GPT BASE UTC GMT ADR FR NFR SC US"
)
_BEFORE_PULL = re.compile(r"(?i)\b(pull request|merge request|pull|PR|MR):? ?$")
_BEFORE_ISSUE = re.compile(r"(?i)\b(clos(e[sd]?|ing)|fix(e[sd]|ing)?|resolve[sd]?|issue|bug):? ?$")
TRAILER = re.compile(r"(?im)^((?:[a-z]+-)+(?:by|to|id|on)|cc):[ \t].*$")
_NO_REASON = re.compile(
    r"(?im)^(\(cherry picked from commit \w+\)|git-svn-id: .*|See merge request \S+|-{3,}"
    r"|(# )?Conflicts:(\n\n?#?\t.*)+|((clos|fix|resolv|ref|see)\w*:? *)(\S*\d[.,]? *)+)$"
)


@dataclass(frozen=True)
class Reference:
    """A pull request or an issue, as the message of `commit` spells it."""

    text: str
    kind: Kind
    commit: str


def references(commit: Commit) -> list[Reference]:
    found: dict[str, Reference] = {}
    for match in _REFERENCE.finditer(commit.message):
        if match["project"] not in _STANDARDS:
            found.setdefault(match[0], Reference(match[0], _kind(match), commit.id))
    return list(found.values())


def _kind(match: re.Match[str]) -> Kind:
    if match["url"] or match["project"]:
        return "pull-request" if match["pulls"] else "issue"
    before = match.string[max(0, match.start() - 20) : match.start()]
    subject = match.string.partition("\n")[0].rstrip()
    is_squashed = before.endswith("(") and match.end() == len(subject) - 1 and subject[-1] == ")"
    if match["sign"] == "!" or is_squashed or _BEFORE_PULL.search(before):
        return "pull-request"
    return "issue" if _BEFORE_ISSUE.search(before) else "unknown"


def reason(commit: Commit) -> str | None:
    """The message's body, less what tools add and bare references."""
    body = commit.message.replace("\r\n", "\n").partition("\n")[2]
    body = _NO_REASON.sub("", TRAILER.sub("", body))
    return re.sub(r"\n{3,}", "\n\n", body).strip() or None


def pull_requests(commits: Mapping[str, Commit], tip: str) -> dict[str, Commit]:
    """For each commit that a pull request's merge brought in, the innermost such merge."""
    found: dict[str, Commit] = {}
    seen: set[str] = set()
    pending: list[tuple[str, Commit | None]] = [(tip, None)]
    while pending:
        start, merge = pending.pop()
        line = list(_first_parents(commits, start, seen))
        if merge:
            found.update((commit.id, merge) for commit in line)
        for commit in line:  # so the oldest merge's side is taken first
            if commit.parents[1:]:
                own = commit if _has_pull_request(references(commit)) else merge
                pending += [(side, own) for side in commit.parents[1:]]
    return found


def _first_parents(commits: Mapping[str, Commit], at: str, seen: set[str]) -> Iterator[Commit]:
    while at in commits and at not in seen:
        seen.add(at)
        yield commits[at]
        at = next(iter(commits[at].parents), "")


def _has_pull_request(found: Iterable[Reference]) -> bool:
    return any(reference.kind == "pull-request" for reference in found)
