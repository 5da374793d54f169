"""Whether a change may touch a guard. Every check asks, so no table is loaded."""

from gate.audit.diff.symbols import Diff
from gate.support import paths

_ENDINGS = (
    *(".toml", ".ini", ".cfg", ".json", ".jsonc", ".yml", ".yaml", ".xml", ".neon", ".dist"),
    *(".props", ".targets", "proj", ".runsettings", ".gradle", ".gradle.kts", ".properties"),
    *(".cmake", ".mk", ".sh", ".bash", "akefile", "ustfile", "CMakeLists.txt", "meson.build"),
    *("conftest.py", "noxfile.py", "pylintrc", "maven.config"),
)
_SCRIPT_FOLDERS = (".husky", ".githooks", "scripts", "script", "bin", "ci", ".ci")
WORDS = (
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
    *(b"NOPMD", b"coverage(off", b"skip-file"),
)


def may_configure(path: str) -> bool:
    name = paths.basename(path)
    if path == "gate.toml" or path.startswith(".gate/"):  # other rules judge these
        return False
    if name.endswith(_ENDINGS) or name.startswith(".") or ".config." in name:
        return True
    return "." not in name and paths.basename(paths.parent(path)) in _SCRIPT_FOLDERS


def changes_directives(diff: Diff) -> bool:
    """Whether the lines that may hold a directive to a checker differ in some source file."""
    return any(
        _marked_lines(diff.head.text(new)) != _marked_lines(diff.base.text(old or ""))
        for old, new in diff.files
        if new and diff.head.key(new)
    )


def _marked_lines(text: bytes) -> list[bytes]:
    words = [word for word in WORDS if word in text]
    lines = text.split(b"\n") if words else []
    return sorted(line.strip() for word in words for line in lines if word in line)
