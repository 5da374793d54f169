"""Commands for someone to paste, and the locale that gate itself was started in."""

import os
import sys

from gate.support.text import to_bytes


def command(*words: str, encoding: str | None = None) -> str:
    """A line for a POSIX shell, in which each word stays one word and runs nothing.

    What `encoding` lacks is spelled out. It is the console's, unless the line goes in a report.
    """
    encoding = encoding or getattr(sys.stderr, "encoding", None) or "utf-8"
    return " ".join(_word(word, encoding) for word in words)


def operand(path: str) -> str:
    """A path that no program takes for an option."""
    return f"./{path}" if path.startswith("-") else path


def _word(text: str, encoding: str) -> str:
    import shlex

    can_show = text.isprintable() and text.encode(encoding, "replace").decode(encoding) == text
    if can_show and not any(mark in text for mark in ("`", "  ", "##")):
        return shlex.quote(text)
    # Messages are put in backticks, reflowed and made printable; escapes outlast all three.
    spelled = (
        character
        if character.isascii() and (character.isalnum() or character in "./_-")
        else "".join(f"\\{byte:03o}" for byte in to_bytes(character))
        for character in text
    )
    return f"$'{''.join(spelled)}'"


def leave_ascii_locale() -> None:
    """Start again in UTF-8 mode, in which arguments, file names and git's output agree.

    Python does this itself, unless it was told not to. The variables that told it so stay as they
    are, for the commands that gate runs.
    """
    if sys.getfilesystemencoding() == "ascii" and "utf8" not in sys._xoptions:
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
