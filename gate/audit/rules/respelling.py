"""Another spelling of a pattern that matches nothing."""

import re
from collections.abc import Iterator
from itertools import islice

from gate.git.ignored import is_ignored
from gate.git.snapshot import Snapshot
from gate.support import paths
from gate.syntax.conventions import is_sample

_MOST_CANDIDATES = 200


def respelt(pattern: str, snapshot: Snapshot) -> str | None:
    """None where there is none: a pattern may well wait for files that are yet to come."""
    listing = "\0/" + "\0/".join(snapshot.entries) + "\0"
    for form in dict.fromkeys(_forms(pattern)):
        for spelling in islice(_placed(form, snapshot, listing), _MOST_CANDIDATES):
            if spelling != pattern and snapshot.has_match(spelling):
                return None if _is_kept_out(pattern, snapshot) else spelling
    return None


def _is_kept_out(pattern: str, snapshot: Snapshot) -> bool:
    """What git ignores is never in a snapshot, however well it is spelled."""
    fixed = paths.fixed_part(pattern)
    return bool(fixed) and any(is_ignored(snapshot, p) for p in (fixed, f"{fixed}/_"))


def _forms(pattern: str) -> Iterator[str]:
    """The pattern, and what it would be had it been written as a symbol, a module or a regex."""
    yield pattern
    plain = re.sub(r"(::.*|:\d+(-\d+)?|#.*|/\.\.\.)$", "", pattern)
    yield plain
    yield plain.removeprefix("^").removesuffix("$").replace(".*", "**")
    yield re.sub(r"\*\*(?=[^/])", "**/*", plain)  # `src/**.py`
    if "/" not in plain:
        yield (slashed := re.sub(r"(?<=\w)\.", "/", plain))
        yield f"{slashed}.*"
    elif "." not in paths.basename(plain) and not plain.endswith(("*", "/")):
        yield f"{plain}.*"
    yield plain[1:] if plain.startswith(".") else f".{plain}"


def _placed(form: str, snapshot: Snapshot, listing: str) -> Iterator[str]:
    """A form with the letter case, and the folders in front, that the snapshot's paths have."""
    if form.endswith(".*") and not paths.has_wildcard(stem := form[:-2]):
        files = _ending_in(listing, rf"{re.escape(stem)}\.\w+(?=\0)")
        yield from sorted((file for file in files if not is_sample(file)), key=_depth)
    if not (fixed := paths.fixed_part(form)):
        yield from (form, form.lower(), re.sub(r"\.\w+$", lambda end: end[0].upper(), form))
        return
    rest, places = form[len(fixed) :], _ending_in(listing, rf"{re.escape(fixed)}(?=[/\0])")
    for place in sorted(places, key=_depth):
        is_moved = len(place) > len(fixed)
        if not (is_moved and is_sample(f"{place}/")):
            yield place + rest
            yield place + rest.lower()
    # What lies in a submodule is not seen; only the submodule is.
    yield from (outer for outer in paths.ancestors(f"{fixed}/") if f"{outer}/" in snapshot)


def _ending_in(listing: str, names: str) -> set[str]:
    """The files and folders whose last names fit a regular expression, in any letter case."""
    found = re.finditer(f"/(?i:{names})", listing)
    return {listing[listing.rfind("\0", 0, each.start()) + 2 : each.end()] for each in found}


def _depth(path: str) -> tuple[int, str]:
    return path.count("/"), path
