"""YAML frontmatter as plain data, with the line of every value."""

import re
from typing import Any

import yaml

from gate.schemas import Place
from gate.specs.spec import Flaw
from gate.support.limits import DOCUMENT_BYTES

_OPENING = re.compile(r"\s*^[ \t]*---[ \t]*$", re.MULTILINE)
_CLOSING = re.compile(r"^[ \t]?(---+|\.\.\.)[ \t]*$", re.MULTILINE)
_MAX_VALUES = 50_000  # aliases can make a few lines stand for billions
_MAX_DEPTH = 20
_NUMBERS = ("callers", "exit_code", "tests_run", "schema_version")


class FrontmatterError(Exception):
    """Frontmatter that cannot be read as data."""

    def __init__(self, line: int, message: str, hint: str) -> None:
        self.flaw = Flaw(line, message, hint)


class _Loader(yaml.SafeLoader):
    """A YAML loader that stops at a limit, without reading the rest."""

    depth = count = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        self.depth, self.count = self.depth + 1, self.count + 1
        if self.depth > _MAX_DEPTH:
            raise FrontmatterError(
                self.line + 1, "the frontmatter is nested too deeply", "flatten it"
            )
        if self.count > _MAX_VALUES:
            raise FrontmatterError(self.line + 1, "the frontmatter is too large", "use globs")
        node = super().compose_node(parent, index)
        self.depth -= 1
        return node


def split(text: str) -> tuple[str, str]:
    """The frontmatter and the rest, each padded so that its lines keep their numbers."""
    opening = _OPENING.match(text)
    if opening is None:
        return "", text
    closing = _CLOSING.search(text, opening.end())
    if closing is None:
        line = opening[0].count("\n") + 1
        raise FrontmatterError(line, "the frontmatter is never closed", "end it with a `---` line")
    front = "\n" * opening[0].count("\n") + text[opening.end() : closing.start()]
    return front, "\n" * front.count("\n") + text[closing.end() :]


def with_key(text: str, key: str, value: str) -> str:
    """A sound spec's text, as it was saved, with one top-level key set and nothing else changed."""
    newline = next((each for each in ("\r\n", "\n", "\r") if each in text), "\n")
    # Each character keeps its place, so that what is found in this copy holds for the text.
    plain = re.sub("[\udc80-\udcff]", "_", re.sub("[\r\ufeff]", "\n", text)).replace("\xa0", " ")
    opening = _OPENING.match(plain)
    closing = opening and _CLOSING.search(plain, opening.end())
    if not (opening and closing):
        start = int(text.startswith("\ufeff"))
        return f"{text[:start]}---{newline}{key}: {value}{newline}---{newline}{text[start:]}"
    root = yaml.compose("\n" * opening.end() + plain[opening.end() : closing.start()], _Loader)
    start = end = closing.start()
    entry = f"{' ' * root.start_mark.column if root else ''}{key}: {value}{newline}"
    if isinstance(root, yaml.MappingNode) and root.flow_style:
        start = end = root.start_mark.index + 1
        entry = f"{key}: {value}, "
    for name, old in root.value if root else ():
        if name.value == key:
            start, end = old.start_mark.index, old.end_mark.index
            entry = value if end > start else f" {value}"
    return text[:start] + entry + text[end:]


def load(front: str) -> tuple[Any, dict[Place, int]]:
    """Every scalar stays text, so that a symbol named `on` or a folder named `404` is itself."""
    # An editor's no-break space is never meant as part of the indentation.
    front = re.sub(r"(?m)^[ \xa0-]+|(?<=:)\xa0", lambda found: found[0].replace("\xa0", " "), front)
    if front.count(",") + len(re.findall(r"(?m)^ *- ", front)) > _MAX_VALUES:
        raise FrontmatterError(1, "the frontmatter is too large", "use globs")
    try:
        root = yaml.compose(front, _Loader)
    except (yaml.YAMLError, ValueError, OverflowError) as error:  # as from "\U00110000"
        raise _unreadable(front, error) from error
    lines: dict[Place, int] = {}
    data = _plain(root, (), lines, [0]) if root else None
    return {} if data is None else data, lines


def _plain(node: yaml.Node, place: Place, lines: dict[Place, int], size: list[int]) -> Any:
    line = lines.setdefault(place, node.start_mark.line + 1)
    size[0] += len(node.value) + (len(str(place[-1])) if place else 0)
    if len(lines) > _MAX_VALUES or len(place) > _MAX_DEPTH or size[0] > 2 * DOCUMENT_BYTES:
        raise FrontmatterError(line, "the frontmatter is too large", "write it without aliases")
    if isinstance(node, yaml.SequenceNode):
        return [_plain(item, (*place, index), lines, size) for index, item in enumerate(node.value)]
    if isinstance(node, yaml.MappingNode):
        table = {}
        for key, value in node.value:
            name, key_line = (
                key.value if isinstance(key.value, str) else "?",
                key.start_mark.line + 1,
            )
            if (*place, name) in lines:
                hint = f"merge it with the one on line {lines[(*place, name)]}"
                raise FrontmatterError(key_line, f"the key `{name}` is given twice", hint)
            lines[(*place, name)] = key_line
            table[name] = _plain(value, (*place, name), lines, size)
        return table
    if place and place[-1] in _NUMBERS and re.fullmatch("-?[0-9]{1,9}", node.value):
        return int(node.value)
    return None if node.tag.endswith(":null") else node.value


def _unreadable(front: str, error: Exception) -> FrontmatterError:
    mark = getattr(error, "problem_mark", None)
    line = mark.line + 1 if mark else front.count("\n", 0, getattr(error, "position", 0)) + 1
    problem = getattr(error, "problem", None) or getattr(error, "reason", "it cannot be read")
    written = front.split("\n")[line - 1 : line] or [""]
    hint = (
        "check the indentation and the brackets, and put quotes around text that holds `:` or `#`"
    )
    if re.search(r"[-\[,:]\s*\*", written[0]):
        hint = 'put quotes around a glob that begins with `*`, as in "**/*.py"'
    elif "\t" in written[0]:
        hint = "indent with spaces: YAML does not allow tabs"
    elif "\\" in written[0]:
        hint = "write the path with `/`, or in single quotes"
    return FrontmatterError(line, f"the frontmatter is not valid YAML: {problem}", hint)
