"""`void-acceptance`, for a file that is not a valid acceptance.

The ledger adds those that are valid and do not count, once the other rules' findings are known.
"""

from collections.abc import Iterator

from gate.audit.acceptance import FOLDER, file, is_acceptance
from gate.audit.rules.inputs import Inputs
from gate.model import Finding


def check(inputs: Inputs) -> Iterator[Finding]:
    head = inputs.head.snapshot
    for path in inputs.diff.paths:
        if not (path.startswith(f"{FOLDER}/") and path in head.entries):
            continue
        if not is_acceptance(path):
            message, hint = "this file is not read as an acceptance", f"name it {FOLDER}/NAME.toml"
            yield Finding("void-acceptance", "note", path, None, None, message, hint)
            continue
        try:
            file.read(head, path)
        except file.InvalidAcceptanceError as error:
            message = f"this acceptance is not valid: {error.problem}"
            yield Finding("void-acceptance", "note", path, None, None, message, error.hint)
