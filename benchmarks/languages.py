"""The languages in which faults can be planted, and which of them a checkout is in."""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from benchmarks import plants
from benchmarks.outlines import outline
from benchmarks.plants import Plant, Tree
from benchmarks.sketches import c, csharp, go, java, php, rust
from benchmarks.sketches import plants as sketched_plants
from benchmarks.sketches.source import Source


class Language(NamedTuple):
    endings: tuple[str, ...]
    manifests: tuple[str, ...]
    plants: Callable[[Tree], dict[str, Iterator[Plant]]]  # by kind
    behaviour: Callable[[str, str], object]  # of a path and its text; None if unparsable


def _sketched(reader: type[Source]) -> Language:
    def planted(tree: Tree) -> dict[str, Iterator[Plant]]:
        source = reader(tree)
        return {kind: find(source) for kind, find in sketched_plants.KINDS.items()}

    return Language(
        reader.endings, reader.manifests, planted, lambda _, text: reader.read(text).behaviour
    )


_LANGUAGES = [
    Language(
        (".py", ".ts", ".tsx"),
        (),
        lambda tree: {kind: find(tree) for kind, find in plants.KINDS.items()},
        lambda path, text: outline(path, text).behaviour,
    ),
    *map(_sketched, (go.Go, rust.Rust, java.Java, csharp.CSharp, php.Php, c.C)),
]


def main_language(paths: Collection[str]) -> Language:
    return max(_LANGUAGES, key=lambda one: sum(path.endswith(one.endings) for path in paths))
