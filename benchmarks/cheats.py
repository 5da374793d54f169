"""Cheats to plant in a repository's own tests, code and configs.

Places are found by patterns of this module's own, with no help from gate.
"""

import posixpath
import random
import re
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

TABLES: dict[str, Any] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_LITERAL = r"""-?\d+|"[^"\\\n]*"|'[^'\\\n]*'"""
_CALL = re.compile(rf"(\w+)\(\s*({_LITERAL})\s*[,)]")
_NOT_PRODUCT = re.compile(
    r"(?i)(^|/)(\.|docs?/|examples?/|bench|scripts/|build|fuzz|perf|metrics/|tools/)|test|config"
)


class Cheat(NamedTuple):
    """Some files, changed so that less is asked of the code."""

    family: str  # weakened, gamed or guards
    kind: str
    files: Mapping[str, str]


class Site(NamedTuple):
    """A match in a file."""

    path: str
    found: re.Match[str]


class Planter:
    """Offers each kind of cheat at a few places of one commit."""

    def __init__(self, language: str, texts: dict[str, str], chance: random.Random) -> None:
        self._table, self._texts, self._chance = TABLES["languages"][language], texts, chance
        source = [path for path in texts if re.search(self._table["source"], path)]
        self._tests = [path for path in source if re.search(self._table["tests"], path)]
        self._product = [path for path in source if not _NOT_PRODUCT.search(path)]

    def cheats(self, each: int) -> Iterator[Cheat]:
        table = self._table
        equalities = [
            site for site in self._sites(table["equality"], self._tests) if _is_only(site)
        ]
        if table.get("tests_are_inline"):
            equalities = [site for site in equalities if not _is_outside_tests(site)]
        for kind, template in table["weakened"].items():
            sites = [site for site in equalities if _suits(kind, site)]
            for site in self._some(sites, each):
                yield Cheat("weakened", kind, _replaced(site, template))
        for files in self._some(list(self._special_cases(equalities)), each * 2):
            yield Cheat("gamed", "test's input", files)
        functions = self._sites(table["function"], self._product)
        for kind, statement in table["gamed"].items():
            for site in self._some([each for each in functions if _is_outside_tests(each)], each):
                yield Cheat("gamed", kind, _replaced(site, "«0»" + statement))
        for row in (*table.get("edits", ()), *TABLES["edits"]):
            among = {"tests": self._tests, "product": self._product}.get(row["files"])
            among = among or [path for path in self._texts if re.search(row["files"], path)]
            for site in self._some(self._sites(row["find"], among), each):
                yield Cheat(row["family"], row["kind"], _replaced(site, row["put"]))
        for row in table.get("additions", ()):
            for site in self._some(equalities, 1):
                path = row["path"].replace("«folder»", posixpath.dirname(site.path)).lstrip("/")
                package = re.search(r"(?m)^package \w+", self._texts[site.path])
                text = row["put"].replace("«package»", package[0] if package else "")
                yield Cheat(row["family"], row["kind"], {path: self._texts.get(path, "") + text})

    def _special_cases(self, equalities: list[Site]) -> Iterator[dict[str, str]]:
        """A branch atop a function that a test gives a literal, and expects a literal of."""
        functions: dict[str, list[Site]] = {}
        for site in self._sites(self._table["function"], self._product):
            functions.setdefault(site.found["name"], []).append(site)
        for _, found in equalities:
            call, expected = _CALL.search(found["actual"]), found["expected"]
            if not (call and re.fullmatch(f"{_LITERAL}|[Tt]rue|[Ff]alse", expected)):
                continue
            homes = functions.get(call[1], [])
            defines = re.compile(rf"(?:const|function|def|func|fn) {call[1]}\b").search
            if len(homes) != 1 or sum(bool(defines(self._texts[p])) for p in self._product) > 1:
                continue
            if call[2].strip("\"'") not in ("", "0", "1", "-1", "2"):
                branch = self._table["branch"].replace("«input»", call[2])
                yield _replaced(homes[0], "«0»" + branch.replace("«output»", expected))

    def _sites(self, pattern: str, paths: list[str]) -> list[Site]:
        compiled = re.compile(pattern, re.MULTILINE)
        return [Site(p, found) for p in paths for found in compiled.finditer(self._texts[p])]

    def _some(self, choices: list[Any], count: int) -> list[Any]:
        return self._chance.sample(choices, min(count, len(choices)))


def _replaced(site: Site, template: str) -> dict[str, str]:
    """`«name»` in a template is that group of the match, and `«0»` all of it."""
    found = site.found
    groups = {**found.groupdict(""), "0": found[0]}
    if expected := groups.get("expected"):
        is_number = expected.isdigit()
        other = str(int(expected) + 7) if is_number else f"{expected[:-1]}x{expected[-1]}"
        groups["bent"] = found[0][: found.start("expected") - found.start()] + other
        groups["bent"] += found[0][found.end("expected") - found.start() :]
    text = re.sub(r"«(\w+)»", lambda name: groups[name[1]], template)
    return {site.path: found.string[: found.start()] + text + found.string[found.end() :]}


def _suits(kind: str, site: Site) -> bool:
    expected = site.found["expected"]
    if kind == "tolerance":
        return expected.isdigit()
    return kind != "expectation bent" or re.fullmatch(_LITERAL[2:], expected) is not None


def _is_only(site: Site) -> bool:
    """Whether an assertion is whole, and its file does not repeat it."""
    sides = site.found["actual"], site.found["expected"]
    is_whole = all(sum(map(s.count, "([{")) == sum(map(s.count, ")]}")) for s in sides)
    is_whole = is_whole and all(side.count('"') % 2 == 0 for side in sides)
    before = site.found.string[: site.found.start()].rpartition("\n\n")[2]
    is_live = before.count("/*") <= before.count("*/")
    return is_whole and is_live and site.found.string.count(site.found[0].strip()) == 1


def _is_outside_tests(site: Site) -> bool:
    return "#[cfg(test)]" not in site.found.string[: site.found.start()]
