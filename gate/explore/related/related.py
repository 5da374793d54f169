"""Opening other repositories: a checkout as its files are now, or a file from `gate export`."""

import os
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache, lru_cache, partial
from typing import NamedTuple

from gate.explore.related import records
from gate.explore.related.keys import Ecosystem, Requirement
from gate.explore.related.provides import Provision, provision
from gate.explore.related.requires import requirements
from gate.git.repository import Repository
from gate.graph.graph import Graph
from gate.graph.index.cache import Cache
from gate.graph.index.store import Store
from gate.specs.policy.config import load_policy
from gate.support.errors import GateError

# In a hook, these would send git back to this repository from any other.
_LOCAL_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR")
_MOST_KEPT = 32

_kept: dict[tuple[str, frozenset[Ecosystem]], list[Requirement]] = {}  # by tree, for a server


class Place(NamedTuple):
    """Where another repository is said to be."""

    name: str  # as the user wrote it
    path: str
    is_optional: bool  # not everyone who shares a config has every checkout that it names


class Other(NamedTuple):
    """Another repository, read on demand."""

    name: str
    provision: Callable[[], Provision]
    requirements: Callable[[Collection[Ecosystem]], list[Requirement]]


class Related(NamedTuple):
    """The other repositories that were opened, and the names of those that are absent."""

    others: list[Other]
    absent: list[str]


def places(root: str, configured: Sequence[str], given: Sequence[str]) -> list[Place]:
    """The config's paths begin at the root, and those that were given at the present folder."""
    found: dict[str, Place] = {}
    for start, names, is_optional in (("", given, False), (root, configured, True)):
        for name in names:
            typed = os.path.expanduser(name.replace("\\", "/").replace("\0", ""))
            path = os.path.realpath(os.path.join(start, typed))
            found.setdefault(path, Place(name, path, is_optional))
    # `--related ../*` names this repository too.
    return [place for path, place in found.items() if path != os.path.realpath(root)]


@contextmanager
def opened(wanted: Sequence[Place], root: str, facts: Cache) -> Iterator[Related]:
    """Their facts go into this repository's cache, so nothing is written in theirs."""
    related = Related([], [])
    with ExitStack() as stack:
        for place in wanted:
            if os.path.isdir(place.path):
                stack.enter_context(_without_local_variables())
                related.others.append(_checkout(place, root, facts, stack))
            elif os.path.exists(place.path):
                related.others.append(_export(place))
            elif place.is_optional:
                related.absent.append(place.name)
            else:
                raise GateError(f"there is no {place.name}; name a checkout, or an export of one")
        yield related


def _checkout(place: Place, root: str, facts: Cache, stack: ExitStack) -> Other:
    # Files that were committed here can pose as a bare repository, whose settings git would obey.
    is_inside = place.path.startswith(os.path.join(os.path.realpath(root), ""))
    is_bare = not is_inside and os.path.isfile(os.path.join(place.path, "HEAD"))
    if not is_bare and not os.path.exists(os.path.join(place.path, ".git")):
        raise GateError(
            f"{place.name} is not the top of a git checkout; name that, or an export of it"
        )
    try:
        repository = stack.enter_context(Repository(place.path))
        snapshot = repository.current()
        graph = Graph(snapshot, Store(repository.blobs, facts), load_policy(snapshot).is_excluded)
    except GateError as error:
        raise GateError(f"in {place.name}: {error}") from error
    return Other(place.name, cache(partial(provision, graph)), partial(_requirements, graph))


def _requirements(graph: Graph, ecosystems: Collection[Ecosystem]) -> list[Requirement]:
    key = graph.snapshot.tree, frozenset(ecosystems)
    if key not in _kept:
        if len(_kept) >= _MOST_KEPT:
            del _kept[next(iter(_kept))]
        _kept[key] = requirements(graph, ecosystems)
    return _kept[key]


def _export(place: Place) -> Other:
    state = os.stat(place.path)
    read = _read(place, (state.st_size, state.st_mtime_ns, state.st_ctime_ns))
    return Other(place.name, lambda: read.provision, lambda _: read.requirements)


@lru_cache(_MOST_KEPT)
def _read(place: Place, stamp: tuple[int, ...]) -> records.Exported:
    return records.read(place.path, place.name)


@contextmanager
def _without_local_variables() -> Iterator[None]:
    taken = {name: os.environ.pop(name) for name in _LOCAL_VARIABLES if name in os.environ}
    try:
        yield
    finally:
        os.environ.update(taken)
