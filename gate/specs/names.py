"""The specs that a branch's name, or a `Spec:` line, stands for."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from gate.model import Severity
from gate.specs.history import SpecLine
from gate.specs.lifetime import slug
from gate.specs.spec import TASKS
from gate.support import paths
from gate.support.text import did_you_mean, listed

_NO_SPEC = ("none", "n/a", "na", "no", "-")
_LINK = re.compile(r"\[[^\]]*\]\(([^)]*)\)")


class Unresolved(NamedTuple):
    """A name that was to choose a spec, and chose none."""

    severity: Severity
    path: str
    message: str
    hint: str


class Names:
    """Finds specs by name, among the chief documents in `known`."""

    def __init__(self, known: Sequence[str], is_open: Callable[[str], bool]) -> None:
        self._folders = {path: paths.basename(paths.parent(path)) for path in known}
        self._is_open = is_open
        self.unresolved: list[Unresolved] = []

    def by_folder(self, branch: str) -> str | None:
        """The spec whose folder's whole name is in the branch's."""
        named = [path for path, name in self._folders.items() if _holds(branch, name)]
        return max(reversed(named), key=len, default=None)

    def by_slug(self, branch: str) -> str | None:
        """The one open spec whose name, without its number, is in the branch's."""
        words, fitting = _dashed(branch), []
        for path, name in self._folders.items():
            wanted = _dashed(slug(name))
            # A prefix such as `fix/` or `agent/` is a kind of branch, and names no task.
            within = words if "-" in wanted else paths.basename(words)
            fitting += [path] if wanted and _holds(within, wanted) and self._is_open(path) else []
        if len(fitting) > 1:
            message = f"the branch's name fits {self._listed(fitting)}, so it chooses no spec"
            self.unresolved.append(Unresolved("note", fitting[0], message, self._say(fitting)))
        return fitting[0] if len(fitting) == 1 else None

    def by_line(self, line: SpecLine) -> str | None:
        name = _LINK.sub(r"\1", line.name).rstrip(".").strip(" `'\"*<>")
        if name.lower() in _NO_SPEC:
            return None
        fitting = self._called(name)
        still_open = list(filter(self._is_open, fitting))
        if len(still_open) == 1:
            return still_open[0]
        # A link to a standard is common, and an earlier commit was told when it was made.
        is_meant = fitting or (line.is_certain and "://" not in name)
        if is_meant and line.source != "earlier commit":
            self.unresolved.append(self._fault(line, name, still_open or fitting))
        return None

    def _called(self, name: str) -> list[str]:
        typed = paths.as_typed(name.partition("#")[0] if "://" in name else name)
        tests: tuple[Callable[[str, str], object], ...] = (
            lambda path, _: typed in (path, paths.parent(path)),
            lambda path, _: paths.parent(typed) == paths.parent(path),
            lambda path, _: "://" in name and f"/{paths.parent(path)}/" in f"{typed}/",
            lambda _, folder: _dashed(typed) in (_dashed(folder), _dashed(slug(folder))),
            lambda _, folder: typed.isdigit() and re.match(rf"0*{typed.lstrip('0')}-", folder),
        )
        found = ([p for p, folder in self._folders.items() if test(p, folder)] for test in tests)
        return next(filter(None, found), []) if typed else []

    def _fault(self, line: SpecLine, name: str, fitting: list[str]) -> Unresolved:
        where = "the pull request" if line.source == "pull request" else "a commit message"
        said = f"`{f'Spec: {name}'.strip()}` in {where}"
        parts = [path for part in re.split(r"[\s,;`]+", name) for path in self._called(part)]
        if fitting and not any(map(self._is_open, fitting)):
            hint = "write a new spec for new work, or take the line out"
            return Unresolved("warning", fitting[0], f"{said} names a spec that is done", hint)
        if fitting:
            message = f"{said} fits {self._listed(fitting)}, so it chooses none"
            return Unresolved("warning", fitting[0], message, self._say(fitting))
        if len(parts := list(dict.fromkeys(parts))) > 1:
            hint = "give each a line of its own:" + "".join(f"\n{self._line(p)}" for p in parts)
            return Unresolved(
                "warning", parts[0], f"{said} names several, so it chooses none", hint
            )
        candidates = [self._folders[path] for path in filter(self._is_open, self._folders)]
        hint = did_you_mean(self._folders[parts[0]] if parts else name, candidates, 1)
        hint = hint or (f"name {listed(candidates, 'or')}" if candidates else "none is open")
        # A template's line may be left empty, and a project with no specs means something else.
        severity: Severity = "warning" if name and self._folders else "note"
        return Unresolved(severity, TASKS, f"{said} names no spec", hint)

    def _listed(self, fitting: Sequence[str]) -> str:
        return listed(map(paths.parent, fitting))

    def _say(self, fitting: Sequence[str]) -> str:
        return f"say which in a commit message or the pull request:\n{self._line(fitting[0])}"

    def _line(self, path: str) -> str:
        is_unique = self._called(self._folders[path]) == [path]
        return f"Spec: {self._folders[path] if is_unique else paths.parent(path)}"


def _dashed(name: str) -> str:
    return re.sub(r"[_ ]", "-", name.lower())


def _holds(branch: str, name: str) -> bool:
    return name in branch and bool(re.search(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])", branch))
