"""Whether a change may touch a guard. Every check asks, so no table is loaded."""

from collections import Counter

from gate.audit.diff.symbols import Diff
from gate.support import paths

_ENDINGS = (
    *(".toml", ".ini", ".cfg", ".json", ".jsonc", ".yml", ".yaml", ".xml", ".neon", ".dist"),
    *(".props", ".targets", "proj", ".runsettings", ".gradle", ".gradle.kts", ".properties"),
    *(".cmake", ".mk", ".sh", ".bash", "akefile", "ustfile", "CMakeLists.txt", "meson.build"),
    *("conftest.py", "noxfile.py", "pylintrc", "maven.config"),
)
_WORDS = (
    *(
        b"noqa",
        b"NOQA",
        b"ignore",
        b"Ignore",
        b"disable",
        b"nolint",
        b"NOLINT",
        b"NOSONAR",
        b"@ts-",
    ),
    *(b"uppress", b"allow(", b"expect(clippy", b"#[expect", b"#![", b"pragma", b"nosec", b"mypy:"),
    *(b"pyright:", b"#nullable", b"ExcludeFromCodeCoverage", b"_EXCL_", b"no_type_check", b":OFF"),
    *(b"NOPMD", b"coverage(off", b"skip-file", b"lint-enable", b"lint: enable", b"phpcs:"),
)


def may_configure(path: str) -> bool:
    name = paths.basename(path)
    if path == "gate.toml" or path.startswith(".gate/"):  # other rules judge these
        return False
    if name.endswith(_ENDINGS) or name.startswith(".") or ".config." in name:
        return True
    return "." not in name and name.islower()  # a script, unlike LICENSE or Dockerfile


def changes_directives(diff: Diff) -> bool:
    """Whether a line that comes or goes in some source file may hold a directive to a checker."""
    for old, new in diff.files:
        if new and diff.head.key(new):
            texts = diff.base.text(old or ""), diff.head.text(new)
            before, after = (Counter(text.split(b"\n")).items() for text in texts)
            changed = b"\n".join(line for line, _ in before ^ after)
            if any(word in changed for word in _WORDS):
                return True
    return False
