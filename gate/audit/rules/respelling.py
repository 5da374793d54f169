"""Another spelling of a pattern that matches nothing."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from gate.git.ignored import is_ignored
from gate.git.snapshot import Snapshot
from gate.support import paths
from gate.syntax.conventions import is_sample

_MOST_CANDIDATES = 200


def respelt(pattern: str, snapshot: Snapshot) -> str | None:
    """None where there is none: a pattern may well wait for files that are yet to come."""
    listing = _Listing(snapshot)
    for form in dict.fromkeys(_forms(pattern)):
        for spelling in islice(_placed(form, snapshot, listing), _MOST_CANDIDATES):
            if spelling not in (pattern, "") and snapshot.has_match(spelling):
                return None if _is_kept_out(pattern, snapshot) else spelling
    return None


def _is_kept_out(pattern: str, snapshot: Snapshot) -> bool:
    """What git ignores is never in a snapshot, however well it is spelled."""
    fixed = paths.fixed_part(pattern)
    return bool(fixed) and any(is_ignored(snapshot, p) for p in (fixed, f"{fixed}/_"))


def _forms(pattern: str) -> Iterator[str]:
    """The pattern, and what it would be had it been written as a symbol, a module or a regex."""
    yield pattern
    plain = pattern.partition(":")[0].partition("#")[0].removesuffix("/...")
    yield plain
    yield plain.removeprefix("^").removesuffix("$").replace(".*", "**")
    yield plain.replace("**.", "**/*.")
    if "/" not in plain and plain[:1].isalpha():
        yield (slashed := plain.replace(".", "/"))
        yield f"{slashed}.*"
    elif "." not in paths.basename(plain) and not plain.endswith(("*", "/")):
        yield f"{plain}.*"
    if not plain.startswith("*"):
        yield plain[1:] if plain.startswith(".") else f".{plain}"


def _placed(form: str, snapshot: Snapshot, listing: "_Listing") -> Iterator[str]:
    """A form with the letter case, and the folders in front, that the snapshot's paths have."""
    if form.endswith(".*") and not paths.has_wildcard(stem := form[:-2]):
        yield from (file for file in listing.ending_in(stem, r"\.\w+(?=\0)") if not is_sample(file))
    if not (fixed := paths.fixed_part(form)):
        start, dot, ending = form.rpartition(".")
        yield from (form, form.lower(), start + dot + ending.upper())
        return
    rest = form[len(fixed) :]
    for place in listing.ending_in(fixed, r"(?=[/\0])"):
        is_moved = len(place) > len(fixed)
        if not (is_moved and is_sample(f"{place}/")):
            yield place + rest
            yield place + rest.lower()
    # What lies in a submodule is not seen; only the submodule is.
    yield from (outer for outer in paths.ancestors(f"{fixed}/") if f"{outer}/" in snapshot)


class _Listing:
    """All of a snapshot's paths as one text, which is far quicker to search than they are."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot

    @cached_property
    def _text(self) -> str:
        return "\0/" + "\0/".join(self._snapshot.entries) + "\0"

    @cached_property
    def _lowered(self) -> str:
        return self._text.lower()

    def ending_in(self, names: str, then: str) -> list[str]:
        """The places whose last names are these, in any letter case; the shallowest first."""
        if f"/{names.lower()}" not in self._lowered:
            return []
        text = self._text
        found = re.finditer(f"/(?i:{re.escape(names)}){then}", text)
        places = {text[text.rfind("\0", 0, each.start()) + 2 : each.end()] for each in found}
        return sorted(places, key=lambda place: (place.count("/"), place))
