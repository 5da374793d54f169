"""How large and how deep an input may be. docs/limits.md says what happens past each limit."""

import re
from typing import Any

MIB = 1024 * 1024

DOCUMENT_BYTES = MIB  # a spec's document, an executor report, a config, a trust file, a manifest
RESULTS_BYTES = 100 * MIB  # a file of test results or coverage
KEY_PARTS = 100

DOCUMENT_TOO_LARGE = f"it is over {DOCUMENT_BYTES // MIB} MiB"

_PART = r"""[ \t]*+(?:[\w-]++|"(?>[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""


def load_toml(text: str) -> dict[str, Any]:
    """Raises a `ValueError` that says why, for text that is not TOML or is past a limit."""
    import tomllib

    if len(text) > DOCUMENT_BYTES:
        raise ValueError(DOCUMENT_TOO_LARGE)
    # tomllib takes time and memory by the square of a dotted key's length.
    if any(line.count(".") >= KEY_PARTS for line in text.split("\n")) and re.search(
        rf"(?m)(?:^|[\[{{,])(?:{_PART}\.){{{KEY_PARTS}}}", text
    ):
        raise ValueError(f"a key has over {KEY_PARTS} parts")
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise ValueError(f"it is not valid TOML: {str(error)[:200]}") from error
    except RecursionError as error:
        raise ValueError("it is nested too deeply") from error
