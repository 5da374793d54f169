"""A project's parts: folders, chosen so that no one of them holds most of the code."""

from collections import Counter
from collections.abc import Collection

from gate.support import paths
from gate.support.text import word_set

_CONTAINERS = word_set("apps cmd crates internal libs modules packages pkg services src")
_MOST_SHARE = 0.5
_FEW_FILES = 30  # a single flat folder of no more is shown file by file


def component_of(
    files: Collection[str], main: Collection[str], depth: int | None
) -> dict[str, str]:
    """Each file's component. Only the `main` files decide which folders are opened."""
    weight = Counter(folder for path in main or files for folder in paths.ancestors(path))
    top = max((f for f in weight if all(paths.is_within(p, f) for p in files)), key=len, default="")

    def is_opened(folder: str) -> bool:
        if paths.is_within(top, folder):
            return True
        if depth is not None:
            return folder.removeprefix(paths.child(top, "")).count("/") + 1 < depth
        is_container = weight[folder] and paths.basename(folder) in _CONTAINERS
        return bool(is_container) or weight[folder] > _MOST_SHARE * weight[""]

    def component(folder: str) -> str:
        downward = reversed(list(paths.ancestors(paths.child(folder, "_"))))
        return next((each for each in downward if not is_opened(each)), folder) or "."

    by_folder = {folder: component(folder) for folder in set(map(paths.parent, files))}
    found = {path: by_folder[paths.parent(path)] for path in files}
    own = main or files
    if depth is None and len({found[path] for path in own}) == 1 and len(own) <= _FEW_FILES:
        found |= {path: path for path in own}
    return found
