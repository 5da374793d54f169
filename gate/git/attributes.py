"""Which files a snapshot's `.gitattributes` send through a filter. Local settings play no part."""

import re
from collections.abc import Callable, Iterator

from gate.git.ignored import rules_of
from gate.git.snapshot import Snapshot
from gate.support import paths

_LINE = re.compile(r'(?m)^[ \t]*(?:"([^"\n]*)"|([^#\s]\S*))[ \t]+(.*)')
_FIXED_END = re.compile(r"\.\w+$")
_MACRO = "[attr]"


def maybe_filtered(snapshot: Snapshot, has_ending: Callable[[str], bool]) -> set[str]:
    """The files of some endings that a line gives a filter, even if a later line takes it off."""
    wanted: dict[str, list[str]] = {}
    for folder, pattern in _patterns(snapshot):
        if has_ending(pattern) or not _FIXED_END.search(pattern):  # most are such as `*.png`
            wanted.setdefault(folder, []).append(pattern)
    found: set[str] = set()
    for folder, patterns in wanted.items():
        rules, prefix = rules_of("\n".join(patterns)), paths.child(folder, "")
        below = filter(has_ending, snapshot.below(folder))
        found.update(path for path in below if rules.match_file(path.removeprefix(prefix)))
    return found


def _patterns(snapshot: Snapshot) -> Iterator[tuple[str, str]]:
    lines = [
        (file.rpartition("/")[0], quoted or bare, attributes.split())
        for file in snapshot.named(".gitattributes")
        for quoted, bare, attributes in _LINE.findall(snapshot.text(file) or "")
    ]
    macros: set[str] = set()
    for folder, pattern, attributes in sorted(lines, key=lambda row: _MACRO not in row[1]):
        if any(each.startswith("filter=") or each in macros for each in attributes):
            if pattern.startswith(_MACRO):
                macros.add(pattern.removeprefix(_MACRO))
            else:
                yield folder, pattern
