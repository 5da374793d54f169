"""What a file is for, by its name and place."""

from gate.git.snapshot import Snapshot
from gate.support import paths
from gate.support.text import word_set
from gate.syntax.registry import every_language, language_for

_TEST_FOLDERS = frozenset(
    {
        "tests",
        "__tests__",
        "__mocks__",
        "__snapshots__",
        "__fixtures__",
        "testdata",
        "e2e",
        "runtime-tests",
    }
)
# These also name packages that a project ships, such as `django.test`.
_OFTEN_TEST_FOLDERS = frozenset({"test", "testing", "spec"})
_SAMPLE_FOLDERS = frozenset(
    {
        "fixtures",
        "__fixtures__",
        "fixture",
        "testdata",
        "playground",
        "template",
        "templates",
        "snapshots",
    }
)

# Methods of strings, lists, maps, promises and files: a call of one says nothing of ours.
COMMON_METHODS = word_set(
    """
    add append apply at bind call catch clear close concat copy count decode delete emit encode
    endsWith endswith entries error every exec extend filter find findIndex flush forEach format
    get group has includes index indexOf info insert items join keys log lower map match on open
    pop push read reduce remove replace resolve reverse search set setdefault shift slice some sort
    split startsWith startswith strip test then toString trim update upper values warn write
    """
)

_NODE = ("package.json",)
_PYTHON = ("pyproject.toml",)
_MANIFESTS_BY_LOCKFILE = {
    **dict.fromkeys(
        ("package-lock.json", "npm-shrinkwrap.json", "yarn.lock", "bun.lock", "bun.lockb"), _NODE
    ),
    **dict.fromkeys(("poetry.lock", "uv.lock", "pdm.lock", "pylock.toml"), _PYTHON),
    "pnpm-lock.yaml": (*_NODE, "pnpm-workspace.yaml"),
    "deno.lock": (*_NODE, "deno.json", "deno.jsonc"),
    "Pipfile.lock": ("Pipfile",),
    "Cargo.lock": ("Cargo.toml",),
    "go.sum": ("go.mod",),
    "composer.lock": ("composer.json",),
    "Gemfile.lock": ("Gemfile",),
}


def is_test_file(path: str) -> bool:
    """Whether a runner would collect the file by its name."""
    language = language_for(path)
    return (
        language is not None and language.testing.files.fullmatch(paths.basename(path)) is not None
    )


def is_test_code(path: str, snapshot: Snapshot) -> bool:
    """Whether the file is a test, or lies among tests."""
    language = language_for(path)
    return is_test_file(path) or any(
        paths.basename(folder) in _TEST_FOLDERS
        or (language and language.testing.folders.fullmatch(paths.basename(folder)))
        or (paths.basename(folder) in _OFTEN_TEST_FOLDERS and not _is_shipped(folder, snapshot))
        for folder in paths.ancestors(path)
    )


def may_hold_tests(path: str, snapshot: Snapshot) -> bool:
    language = language_for(path)
    return bool(language and language.testing.is_inline) or is_test_code(path, snapshot)


def _is_shipped(folder: str, snapshot: Snapshot) -> bool:
    outer = paths.parent(folder)
    in_source = "src" in outer.split("/") and paths.basename(folder) != "test"
    return in_source or paths.child(outer, "__init__.py") in snapshot.entries


def is_sample(path: str) -> bool:
    """Whether the file is input to something else, and so may be broken on purpose."""
    folders = path.split("/")[:-1]
    return any(name in _SAMPLE_FOLDERS or name.startswith(("template-", "{{")) for name in folders)


def configures_tests(path: str) -> bool:
    name = paths.basename(path)
    # Jest puts a mock at the root in the place of the package of that name, for every test.
    return path.startswith("__mocks__/") or any(
        language.testing.runner_files.fullmatch(name) for language in every_language().values()
    )


def is_locked_by(manifest: str, lockfile: str, snapshot: Snapshot) -> bool:
    """Whether a lockfile records a manifest: its neighbour, or a member of its workspace."""
    if manifest.endswith(".in"):  # pip-compile
        return lockfile == manifest.removesuffix(".in") + ".txt"
    named = paths.basename(manifest) in _MANIFESTS_BY_LOCKFILE.get(paths.basename(lockfile), ())
    nearby = (paths.child(folder, paths.basename(lockfile)) for folder in paths.ancestors(manifest))
    return (
        named
        and next((p for p in nearby if p == lockfile or p in snapshot.entries), "") == lockfile
    )
