"""`change-untested`: the policy wants a test for a file, and none of the task's can run it."""

from collections.abc import Iterator

from gate.audit.criteria.new_tests import NewTests
from gate.audit.rules.inputs import Inputs
from gate.audit.scope.judge import MERGED
from gate.model import Finding, SymbolId
from gate.specs.policy.config import first_match
from gate.support.text import listed


def check(inputs: Inputs) -> Iterator[Finding]:
    work, tests = inputs.work, NewTests(inputs.work)
    own = {e.path for e, how in inputs.judged.items() if e.kind != "cosmetic" and how is not MERGED}
    by_file: dict[str, list[SymbolId]] = {}
    for symbol in work.runnable_code:
        by_file.setdefault(symbol.path, []).append(symbol)
    for path in sorted(own & by_file.keys()):
        pattern = first_match(inputs.policy.require_tests, path, inputs.scope)
        if pattern is None or not tests.miss([s for s in work.changed_code if s.path == path]):
            continue
        names = [name for _, name in by_file[path] if name]
        what = listed(names, "or") if names else "its top-level code"
        message = f"no test that the change adds or edits runs {what}"
        hint = f"add a test that runs it: the policy's `require_tests` has `{pattern or '**'}`"
        line, only = work.line(by_file[path][0]), names[0] if len(names) == 1 else None
        yield Finding("change-untested", "error", path, line, only, message, hint)
