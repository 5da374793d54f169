"""Build scripts: Gradle's blocks, CMake's commands, and compiler flags wherever they stand."""

import re

from gate.audit.guards.formats.items import Unreadable

_STRING = r'''"""[\s\S]*?"""|"(?>[^"\\\n]|\\.)*+"|'(?>[^'\\\n]|\\.)*+\''''
_FLAG = re.compile(
    r"(?<![\w/.-])(?:-W[\w=+-]+|-w|-pedantic[\w-]*|-fsanitize=[\w,]+|/[Ww]\w+)(?![\w/.])"
)


def from_gradle(text: str) -> object:
    """Each statement under the words of the blocks around it, as in `tasks test enabled`."""
    text = re.sub(rf"({_STRING})|//[^\n]*|/\*[\s\S]*?\*/", lambda found: found[1] or "", text)
    text = re.sub(r"([,(\[])\s*\n|\n\s*(?=[)\]])", lambda found: found[1] or "", text)
    blocks: list[list[str]] = []
    rows: list[object] = []
    for statement, end in re.findall(rf"((?>{_STRING}|[^{{}};\n])*+)([{{}};\n]|$)", text):
        if end == "{":
            blocks.append(re.findall(r"\w+", statement))
            continue
        if found := re.match(r"\s*([\w.]+(?:\([^()]*\)\.[\w.]+)*)(.*)", statement):
            key = re.sub(r"\.(set|add|addAll)$", "", found[1])
            strings = [each.strip("'\"") for each in re.findall(_STRING, found[2])]
            row: object = strings or re.sub(r"\.toBigDecimal|BigDecimal|[=()\s]", "", found[2])
            words = [*(word for block in blocks for word in block), *re.findall(r"\w+", key)]
            for word in reversed(words):
                row = {word: row}
            rows.append(row)
        if end == "}" and blocks:
            blocks.pop()
    if blocks:
        raise Unreadable("a block is not closed")
    return rows


def _without_comments(text: str) -> str:
    pattern = r'("(?>[^"\\\n]|\\.)*+")|#\[\[[\s\S]*?\]\]|#[^\n]*'
    return re.sub(pattern, lambda found: found[1] or "", text)


def from_flags(text: str) -> object:
    """The compiler's flags. Those in a comment, or that CMake only tries out, are not in force."""
    text = re.sub(
        r"(?i)\bcheck_(\w+_)?(compiler|linker)_flag\s*\([^()]*", "", _without_comments(text)
    )
    meson = re.findall(r"\b(werror|warning_level)=(\w+)", text)
    lines = (
        line
        for line in text.replace("\\\n", " ").split("\n")
        if not line.startswith("\t") or "FLAGS" in line or "CC" in line or line.strip()[:1] in '-"'
    )
    return [{"flags": _FLAG.findall("\n".join(lines))}, *({key: value} for key, value in meson)]


def from_cmake(text: str) -> object:
    rows: list[object] = []
    for command, given in re.findall(r"(?m)^[ \t]*(\w+)[ \t]*\(([^()]*)", _without_comments(text)):
        words = [word.strip('"') for word in re.findall(r'"[^"]*"|\S+', given)]
        command = command.lower()
        if command in ("set", "option") and len(words) > 1:
            rows.append({words[0]: words[1] if command == "set" else words[-1]})
        elif "PROPERTIES" in words:
            at = words.index("PROPERTIES")
            for name, value in zip(words[at + 1 :: 2], words[at + 2 :: 2], strict=False):
                rows += [{name: {target: value}} for target in words[:at]]
        else:
            rows.append({command: [word for word in words if word != "NAME"][:1] or "true"})
    return rows
