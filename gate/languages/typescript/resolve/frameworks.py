"""What frameworks build in: aliases, and modules that they generate."""

import re
from typing import NamedTuple

from gate.git.snapshot import Snapshot
from gate.languages.typescript.resolve.manifests import DEPENDENCY_FIELDS, Manifests
from gate.support import paths
from gate.support.nested import table


class Framework(NamedTuple):
    """One framework's conventions, as they stand unless its config says otherwise."""

    package: str
    config: str  # how the name of its config file begins
    aliases: dict[str, str]  # folders of the project; the first that is there counts
    overrides: str = "(?!)"  # a pattern for a config that moves those folders
    generated: str = "(?!)"  # a pattern for specifiers


_FRAMEWORKS = (
    Framework(
        "@sveltejs/kit",
        "svelte.config.",
        {"$lib": "src/lib"},
        overrides=r"\bfiles\s*:",
        generated=r"(^|/)\$types(\.js|\.d\.ts)?$|(^|/)paraglide/",
    ),
    Framework(
        "nuxt",
        "nuxt.config.",
        {
            "~": "app .",
            "@": "app .",
            "~~": ".",
            "@@": ".",
            "#shared": "shared",
            "#server": "server",
        },
        overrides=r"\b(srcDir|rootDir|serverDir|dir|extends)\s*:",
        generated=r"(^|/)\.nuxt/",
    ),
    Framework("nitropack", "nitro.config.", {"~~": ".", "@@": "."}, r"\brootDir\s*:"),
    Framework("wxt", "wxt.config.", {"~": ".", "@": ".", "~~": ".", "@@": "."}, r"\bsrcDir\s*:"),
    Framework("@vue/cli-service", "vue.config.", {"@": "src"}, r"\balias\b"),
    Framework("@docusaurus/core", "docusaurus.config.", {"@site": "."}),
    Framework("@react-router/dev", "react-router.config.", {}, generated=r"(^|/)\+types(/|$)"),
    Framework("@tanstack/react-router", "tsr.config.", {}, generated=r"routeTree\.gen(\.\w+)?$"),
    Framework("@tanstack/solid-router", "tsr.config.", {}, generated=r"routeTree\.gen(\.\w+)?$"),
    Framework("next", "next.config.", {}, generated=r"(^|/)\.(next|source|contentlayer|velite)\b"),
    Framework("astro", "astro.config.", {}, generated=r"(^|/)\.astro/"),
    Framework("convex", "convex.json", {}, generated=r"(^|/)_generated/"),
    Framework("relay-compiler", "relay.config.", {}, generated=r"(^|/)__generated__/"),
    Framework("@pandacss/dev", "panda.config.", {}, generated=r"(^|/)styled-system/"),
    Framework("prisma", "prisma.config.", {}, generated=r"(^|/)generated/(prisma|client)\b"),
)
_GENERATED = re.compile("|".join(each.generated for each in _FRAMEWORKS))
_ALIASES = {alias for each in _FRAMEWORKS for alias in each.aliases}
ALIAS_CONFIGS = tuple(each.config for each in _FRAMEWORKS if each.aliases)


class Frameworks:
    """Tells which frameworks a file is built with, by its package's dependencies and configs."""

    def __init__(self, snapshot: Snapshot, manifests: Manifests) -> None:
        self._snapshot, self._manifests = snapshot, manifests

    def generates(self, importer: str, specifier: str) -> bool:
        homes = self._homes(importer) if _GENERATED.search(specifier) else []
        return any(
            re.search(each.generated, specifier) and self._is_used(each, home)
            for home in homes
            for each in _FRAMEWORKS
        )

    def aliased(self, importer: str, specifier: str) -> list[str] | None:
        """The places that a built-in alias may lead to; None where the config moves them."""
        alias, _, inside = specifier.partition("/")
        for home in self._homes(importer)[:1] if alias in _ALIASES else ():
            for each in _FRAMEWORKS:
                if alias in each.aliases and self._is_used(each, home, alias):
                    if re.search(each.overrides, self._config(each, home) or ""):
                        return None
                    folders = (paths.join(home, name) for name in each.aliases[alias].split())
                    return [paths.join(folder, inside) for folder in folders]
        return []

    def _homes(self, importer: str) -> list[str]:
        """The folders of the projects around a file. A Nuxt layer has only a config."""
        packages = self._manifests.around(paths.parent(importer))
        return [
            folder
            for folder in paths.ancestors(importer)
            if folder in packages
            or any(n.startswith(ALIAS_CONFIGS) for n in self._snapshot.folders.get(folder, ()))
        ]

    def _is_used(self, framework: Framework, home: str, alias: str = "") -> bool:
        manifest = self._manifests.at(home)
        if any(framework.package in table(manifest, field) for field in DEPENDENCY_FIELDS):
            # A library that only builds on it has no config, and its aliases are its user's.
            return alias in ("", "$lib") or self._config(framework, home) is not None
        if alias == "$lib" and paths.child(home, "src/lib") in self._snapshot.folders:
            return True
        return bool(manifest) and self._config(framework, home) is not None

    def _config(self, framework: Framework, home: str) -> str | None:
        names = (n for n in self._snapshot.folders.get(home, ()) if n.startswith(framework.config))
        return next((self._snapshot.text(paths.child(home, name)) for name in names), None)
