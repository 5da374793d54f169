"""What a Python project's manifests say of its source roots and dependencies."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from gate.git.snapshot import Snapshot
from gate.support import paths
from gate.support.nested import strings, table, value_at
from gate.syntax import formats

MANIFESTS = ("pyproject.toml", "setup.cfg", "setup.py")
INI_FILES = ("setup.cfg", "tox.ini", "pytest.ini")
SETTINGS = (*MANIFESTS, "pytest.ini", "tox.ini", "requirements.txt")

_REQUIREMENT = re.compile(r"\s*([A-Za-z0-9][\w.-]*)")
# `setup.py` is never run; only its usual literal forms are read.
_SETUP_FOLDERS = re.compile(r"package_dir\s*=\s*\{([^{}]*)\}")
_SETUP_PAIR = re.compile(r"""["']([\w.]*)["']\s*:\s*["']([^"']+)["']""")
_SETUP_ROOT = re.compile(r"""find_(?:namespace_)?packages\(\s*(?:where\s*=\s*)?["']([^"']+)""")
_SETUP_REQUIRES = re.compile(r"install_requires\s*=\s*\[(.*?)\]\s*[,)]", re.DOTALL)


class Project(NamedTuple):
    """What one folder's manifests declare."""

    name: str
    roots: tuple[str, ...]  # folders whose packages it installs
    test_roots: tuple[str, ...]  # folders that only its own test runs put on the path
    packages: tuple[tuple[str, str], ...]  # packages whose folder has another name
    dependencies: frozenset[str]


def import_name(requirement: str) -> str:
    found = _REQUIREMENT.match(requirement)
    return re.sub(r"[-.]", "_", found[1].lower()) if found else ""


def read_project(snapshot: Snapshot, folder: str) -> Project:
    def text(name: str) -> str:
        return snapshot.text(paths.child(folder, name)) or ""

    toml, setup = read_toml(text("pyproject.toml")), text("setup.py")
    ini = _ini(*map(text, INI_FILES))
    folders = {
        **table(toml, "tool", "setuptools", "package-dir"),
        **dict(_SETUP_PAIR.findall("".join(_SETUP_FOLDERS.findall(setup)))),
        **dict(_pairs(ini.get(("options", "package_dir"), ""))),
    }
    renamed = {name: place for name, place in folders.items() if name and isinstance(place, str)}
    roots = [
        *strings(folders.get("")),
        *_declared_roots(toml),
        *ini.get(("options.packages.find", "where"), "").split(),
        *_SETUP_ROOT.findall(setup),
        "src",
        ".",
    ]
    test_roots = [
        *strings(toml, "tool", "pytest", "ini_options", "pythonpath"),
        *strings(toml, "tool", "pytest", "pythonpath"),
        *ini.get(("pytest", "pythonpath"), "").split(),
        *ini.get(("tool:pytest", "pythonpath"), "").split(),
    ]
    requirements = [
        *_requirements(toml),
        *ini.get(("options", "install_requires"), "").split("\n"),
        *re.findall(r"""["']([^"']+)["']""", "".join(_SETUP_REQUIRES.findall(setup))),
        *text("requirements.txt").split("\n"),
    ]
    names = [
        *strings(toml, "project", "name"),
        *strings(toml, "tool", "poetry", "name"),
    ]
    name = import_name(names[0] if names else ini.get(("metadata", "name"), ""))
    return Project(
        name,
        tuple(dict.fromkeys(paths.join(folder, root) for root in roots)),
        tuple(paths.join(folder, root) for root in test_roots),
        tuple((package, paths.join(folder, place)) for package, place in sorted(renamed.items())),
        frozenset(map(import_name, requirements)) - {"", name},
    )


def _declared_roots(toml: dict[str, Any]) -> Iterator[str]:
    tool = table(toml, "tool")
    yield from strings(tool, "setuptools", "packages", "find", "where")
    yield from strings(tool, "pdm", "build", "package-dir")
    yield from strings(tool, "maturin", "python-source")
    yield from strings(tool, "uv", "build-backend", "module-root")
    included = value_at(tool, "poetry", "packages")
    for package in included if isinstance(included, list) else ():
        yield from strings(package, "from")
    for build in (
        value_at(tool, "hatch", "build", "targets", "wheel"),
        value_at(tool, "hatch", "build"),
    ):
        yield from (paths.parent(place.rstrip("/")) for place in strings(build, "packages"))
        yield from strings(build, "sources")
    yield from map(paths.parent, strings(tool, "scikit-build", "wheel", "packages"))


def _requirements(toml: dict[str, Any]) -> Iterator[str]:
    yield from strings(toml, "project", "dependencies")
    for groups in (
        table(toml, "project", "optional-dependencies"),
        table(toml, "dependency-groups"),
    ):
        for group in groups.values():
            yield from strings(group)
    yield from table(toml, "tool", "poetry", "dependencies")


def read_toml(text: str) -> dict[str, Any]:
    return formats.parsed(formats.toml, text) or {}


def read_ini(text: str) -> dict[tuple[str, str], str]:
    """One that says nothing of imports is not parsed."""
    is_relevant = re.search("package_dir|where|pythonpath|install_requires", text)
    return formats.ini(text) if is_relevant else {}


def _ini(*texts: str) -> dict[tuple[str, str], str]:
    files = (formats.parsed(read_ini, text) or {} for text in texts)
    return {key: value for settings in files for key, value in settings.items()}


def _pairs(text: str) -> Iterator[tuple[str, str]]:
    for line in re.split("[\n,]", text):
        name, equals, place = line.partition("=")
        if equals:
            yield name.strip(), place.strip()
