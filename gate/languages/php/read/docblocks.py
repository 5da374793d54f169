"""What docblocks say of types."""

import re
from collections.abc import Iterator

_NAME = r"\\?[^\W\d][\w\\]*"
_TAG = re.compile(r"@(?:phpstan-|psalm-)?(param|return|var)[ \t]+([^\n]{1,400})")
_NESTED = re.compile(r"<[^<>]*>|\{[^{}]*\}|\([^()]*\)")
_LIST = re.compile(
    rf"(?:({_NAME})\[\]|(?:array|list|iterable)<(?:[\w-]+,\s*)?({_NAME})>)(?:\|null)?(?!\S)"
)
_ANY_NAME = re.compile(rf"(?<![\w$\\]){_NAME}")


def before(source: bytes, start: int) -> tuple[int, str]:
    """The docblock that ends just before a position, and where it begins."""
    lead = source[max(0, start - 200) : start]
    end = start - len(lead) + len(lead.rstrip())
    if not source.endswith(b"*/", 0, end):
        return start, ""
    limit = max(0, end - 100_000)
    first = source.find(b"/**", max(limit, source.rfind(b"*/", limit, end - 2)), end)
    opener = source.rfind(b"\n", limit, max(first, 0)) + 1
    # An opener that stands in a string is followed by code before the comment proper.
    while first >= 0 and source[opener:first].strip(b" \t")[-1:] not in b"{};,(/p":
        first = source.find(b"/**", first + 3, end)
        opener = source.rfind(b"\n", limit, max(first, 0)) + 1
    return (first, source[first:end].decode("utf-8", "replace")) if first >= 0 else (start, "")


def types(docblock: str) -> dict[str, str]:
    """The one class that each tag names, with `[]` after it for a list of them.

    The keys are variables, "@return", and "@var" for a tag that names no variable.
    """
    found = {}
    for tag, text in _TAG.findall(docblock):
        listed = _LIST.match(text)
        for _ in range(4):
            text = _NESTED.sub("", text)
        written, *rest = re.sub(r"\s*\|\s*", "|", text).split() or [""]
        variable = rest[0].lstrip("&") if rest and tag != "return" else ""
        options = set(written.lstrip("?").split("|")) - {"null", "false"}
        only = options.pop() if len(options) == 1 else ""
        only = only if re.fullmatch(rf"{_NAME}|\$this", only) else ""
        key = variable[1:] if variable.startswith("$") else f"@{tag}"
        found[key] = f"{listed[1] or listed[2]}[]" if listed else only
    return found


def names(docblock: str) -> Iterator[str]:
    """Every word on a line with a tag that could be a class's name."""
    for line in re.findall(r"@[^\n]*", docblock):
        yield from _ANY_NAME.findall(line)
