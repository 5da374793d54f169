"""The files that `--test-results` and `--coverage` name."""

import glob
import os
from collections.abc import Sequence
from xml.etree import ElementTree

from gate.support import limits
from gate.support.errors import GateError
from gate.support.text import decode


def matching(pattern: str) -> list[str]:
    """A name that exists is never taken for a glob."""
    if os.path.exists(pattern):
        return [pattern]
    return sorted(filter(os.path.isfile, glob.glob(pattern, recursive=True, include_hidden=True)))


def named(patterns: Sequence[str], option: str) -> list[str]:
    """Each file once."""
    found: dict[str, str] = {}
    for pattern in patterns:
        if not (matches := matching(pattern)):
            cause = "matches no file" if glob.escape(pattern) != pattern else "does not exist"
            raise GateError(f"{option} {pattern} {cause}; run the tests first, or correct it")
        for path in matches:
            found.setdefault(os.path.realpath(path), path)
    return list(found.values())


def text_of(path: str) -> str:
    if os.path.isdir(path):
        raise GateError(f"{path} is a folder; name the files in it, with a glob if need be")
    try:
        with open(path, "rb") as file:
            data = file.read(limits.RESULTS_BYTES + 1)
    except OSError as error:
        raise GateError(f"{path} cannot be read: {error.strerror}") from error
    if len(data) > limits.RESULTS_BYTES:
        most = limits.RESULTS_BYTES // limits.MIB
        raise GateError(f"{path} is over {most} MiB; split it, or leave the tests' output out")
    if not (text := decode(data).strip()):
        raise GateError(f"{path} is empty; did the tests run to their end?")
    return text


def xml_of(text: str, path: str) -> ElementTree.Element:
    try:
        return ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        raise GateError(
            f"{path} is cut short, or is not well-formed XML ({error}); run the tests again"
        ) from error
