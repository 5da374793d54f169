"""What package managers keep in manifests and lockfiles."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gate.syntax import formats


class Manifest(NamedTuple):
    """Patterns for the keys of a manifest that its lockfile records."""

    packages: str  # these name packages, which may move with all that they need
    everything: str  # these bear on every package
    own: str  # these describe the project itself


MANIFESTS = {
    "pyproject.toml": Manifest(
        r"project\.(optional-)?dependencies|dependency-groups|tool\.pdm\.dev-dependencies"
        r"|tool\.poetry\.((dev-)?dependencies(?!\.python$)|group|extras)"
        r"|tool\.uv\.(sources|[\w-]+-dependencies)",
        r"project\.requires-python|tool\.(uv|pdm\.(source|resolution)|poetry\.(source|dependencies))",
        r"project\.(name|version|dynamic)|tool\.poetry\.(name|version)|build-system",
    ),
    "package.json": Manifest(
        r"\w*[dD]ependencies(Meta)?|(pnpm\.)?overrides|resolutions|catalogs?",
        r"workspaces|packageManager|pnpm",
        r"name|version|license|bin|engines|os|cpu|funding|scripts\.(pre|post)?install",
    ),
    "pnpm-workspace.yaml": Manifest(r"catalogs?|overrides", r".*", ""),
    "deno.json": Manifest("imports", "scopes|workspace|patch|links", "name|version"),
    "deno.jsonc": Manifest("imports", "scopes|workspace|patch|links", "name|version"),
    "Cargo.toml": Manifest(
        r"((workspace|target\..+)\.)?((dev|build)-)?dependencies|patch|replace",
        r"features|workspace\.(members|exclude|resolver)|package\.(resolver|rust-version)",
        r"(workspace\.)?package\.(name|version)",
    ),
    "composer.json": Manifest(
        r"require(-dev)?(?!\.php$)|conflict|replace|provide",
        r"require|repositories|minimum-stability|prefer-stable|config\.platform",
        r"name|version|extra",  # the lockfile has a digest of these
    ),
}

_PIN = r"""(?m)^(?: {0,4}|\s+resolution: )"?(?:version|source|resolved|checksum|integrity)\b.*"""
# How a lockfile of text begins each package, with its name and perhaps its version.
_HEADS = {
    r"(poetry|uv|pdm|Cargo)\.lock": r'\[\[package\]\]\s+name = "([^"]+)"()',
    r"yarn\.lock": r'"?(@?[^@\s"]+)@.*:()$',
    r"pnpm-lock\.yaml": r"""  ['"/]*(@?[^@\s'"]+)@([^\s(:'"]+).*:(?: \{\})?$""",
    r"Gemfile\.lock": r"    ([\w.-]+) \((.+)\)$",
}


class Locked(NamedTuple):
    """One package in a lockfile."""

    name: str
    pin: str  # its version, and where it comes from
    text: str  # all that the file says of it, with the names of the packages that it needs


def normal(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def names_in(text: str) -> set[str]:
    """All that could be the name of a package."""
    return {normal(word) for word in re.findall(r"@?\w[\w./-]*", text)}


def packages(filename: str, text: str) -> list[Locked]:
    """None are found in a lockfile that does not say which package needs which."""
    if filename in ("package-lock.json", "npm-shrinkwrap.json", "composer.lock"):
        return list(_from_json(text))
    head = next((head for name, head in _HEADS.items() if re.fullmatch(name, filename)), None)
    _, *parts = re.split(f"(?m)^{head}", text.replace("\r\n", "\n")) if head else [""]
    found = []
    for name, version, rest in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        body = re.split(r"(?m)^(?:\[metadata|DEPENDENCIES|snapshots:)", rest)[0]
        pins = re.findall(_PIN, body.partition("\n[")[0])
        needs = re.sub(r"(?m)^(.*[ {])?(url|hash|file|description|summary) = .*", "", body)
        found.append(Locked(normal(name), " ".join([version, *pins]), needs))
    return found


def _from_json(text: str) -> Iterator[Locked]:
    table = formats.parsed(formats.json_object, text) or {}
    listed = table.get("packages")
    if isinstance(listed, dict):
        rows = [(path, row) for path, row in listed.items() if path]
    else:
        every = (part for part in (listed, table.get("packages-dev")) if isinstance(part, list))
        rows = [("", row) for part in every for row in part]
    for path, row in (pair for pair in rows if isinstance(pair[1], dict)):
        _, is_installed, alias = path.rpartition("node_modules/")  # as others ask for it
        name = alias if is_installed else str(row.get("name") or path)
        pin = [row.get(key) for key in ("version", "resolved", "integrity", "dist")]
        needs = [row[key] for key in row if re.fullmatch(r"\w*[dD]ependencies|require", key)]
        yield Locked(normal(name), repr(pin), repr(needs))
