"""The faults of `benchmarks.plants`, for the languages that are sketched."""

import posixpath
import re
from collections.abc import Callable, Iterator

from benchmarks.plants import Plant, without_last_argument
from benchmarks.sketches.source import Source


def half_done_rename(source: Source) -> Iterator[Plant]:
    for left_behind in source.product:
        taken = sorted({(home, item.name) for home, item in source.taken_by(left_behind)})
        for home, name in source.chance.sample(taken, len(taken)):
            # With no namesake anywhere, nothing else can answer to the old name.
            if home != left_behind and source.is_sole(name):
                files = _renamed(source, home, name, left_behind)
                yield Plant(files, ("dangling-reference",), (left_behind,), f"{name} of {home}")


def _renamed(source: Source, home: str, name: str, left_behind: str) -> dict[str, str | None]:
    item, namespace = source.homes[name][0][1], source.sketches[home].namespace
    qualifiers = ("", item.owner, re.split(r"\W", namespace)[-1])
    word = re.compile(rf"(?<![\w$/'\"-])(\w+\.)?{name}(?![\w/'\"-]|\.h\b)")

    def rename(found: re.Match[str]) -> str:
        return found[0] + "Renamed" * ((found[1] or "").rstrip(".") in qualifiers)

    files: dict[str, str | None] = {
        path: word.sub(rename, source.texts[path])
        for path in source.sketches
        if path != left_behind and name in source.texts[path]
    }
    stem, ending = posixpath.splitext(home)
    if source.files_are_named_after_types and posixpath.basename(stem) == name:
        files[f"{stem}Renamed{ending}"], files[home] = files[home], None
    return {path: text for path, text in files.items() if text != source.texts.get(path)}


def back_import(source: Source) -> Iterator[Plant]:
    for user in source.product:
        homes = sorted(source.files_used_by(user).intersection(source.product))
        for home in source.chance.sample(homes, len(homes)):
            if source.project(home) != source.project(user):
                continue
            if source.reaches(source.unit(home), source.unit(user)):
                continue
            if text := source.importing(home, user):
                about, everywhere = f"{home} to {user}", tuple(source.texts)
                yield Plant({home: text}, ("new-cycle",), everywhere, about, source.cycle_severity)


def dropped_argument(source: Source) -> Iterator[Plant]:
    for path in source.product:
        calls = [call for call in source.sketches[path].calls if call.arguments]
        for call in source.chance.sample(calls, len(calls)):
            target = source.target(path, call)
            if target and target[1].required == len(call.arguments):
                text, line = without_last_argument(source.texts[path], call.arguments)
                yield Plant(
                    {path: text}, ("broken-call",), (path,), f"{call.name} at {path}:{line}"
                )


KINDS: dict[str, Callable[[Source], Iterator[Plant]]] = {
    "caller left behind": half_done_rename,
    "back-import": back_import,
    "dropped argument": dropped_argument,
}
