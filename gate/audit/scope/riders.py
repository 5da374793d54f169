"""All that follows on from the work: code, and then the files and documentation that go with it."""

import re
from collections import Counter
from collections.abc import Sequence

from gate.audit.diff.edit import Edit, ReadDoc
from gate.audit.scope.documents import Documents
from gate.audit.scope.expected_output import ExpectedOutput
from gate.audit.scope.follow_on import FollowOn
from gate.audit.scope.lockfiles import Lockfiles
from gate.audit.scope.reach import WorkReach
from gate.audit.scope.tests import Tests
from gate.audit.scope.work import Work
from gate.specs.policy.config import Policy
from gate.support import paths


class Riders:
    """Asks each kind of follow-on in turn. `declared` has the edits to data files by key."""

    def __init__(self, work: Work, declared: Sequence[Edit], policy: Policy) -> None:
        self._work, self._declared, self._policy = work, declared, policy
        self._reach = WorkReach(work)

    def reasons(self, undeclared: Sequence[Edit]) -> dict[Edit, str]:
        work = self._work
        docs = {
            edit: self._read_docs(edit) for edit in undeclared if edit.old_docs != edit.new_docs
        }
        code = [edit for edit in undeclared if not edit.part_of and docs.get(edit, True)]
        alone = {edit: why for edit, why in docs.items() if why and _is_only_docs(edit)}
        follow_on = FollowOn(work, Tests(work, self._reach))
        found = alone | follow_on.reasons([edit for edit in code if edit not in alone])
        kinds = Lockfiles(work, self._declared), ExpectedOutput(work, self._reach), Documents(work)
        by_file: dict[str, str | None] = {}
        for edit in (edit for edit in undeclared if edit not in found and not edit.chmod):
            if edit.path not in by_file:
                reasons = (kind.reason(edit.part_of or edit) for kind in kinds)
                by_file[edit.path] = next(filter(None, reasons), None)
            if reason := by_file[edit.path]:
                found[edit] = reason
        while generated := self._generated(undeclared, found):
            found |= generated
        return found

    def _generated(self, undeclared: Sequence[Edit], found: dict[Edit, str]) -> dict[Edit, str]:
        scope = self._work.scope
        changed = sorted({path for edit in (*self._declared, *found) for path in edit.paths})
        generated = {}
        for source, target in self._policy.generated:
            # One generated file does not vouch for the others.
            sources = (p for p in changed if not paths.matches(target, p, scope))
            if cause := next((p for p in sources if paths.matches(source, p, scope)), None):
                for edit in (edit for edit in undeclared if edit not in found):
                    if all(paths.matches(target, path, scope) for path in edit.paths):
                        generated[edit] = f"the config says that it is generated from {cause}"
        return generated

    def _read_docs(self, edit: Edit) -> str | None:
        """Why documentation that is read may change, if it may."""
        work = self._work
        renames = {
            old.name.rpartition(".")[2]: new.name.rpartition(".")[2]
            for old, new in work.diff.successors.items()
            if old in work.base.in_scope
        }

        def renamed(doc: ReadDoc) -> ReadDoc:
            return doc._replace(text=re.sub(r"\w+", lambda m: renames.get(m[0], m[0]), doc.text))

        old, new = Counter(map(renamed, edit.old_docs)), Counter(map(renamed, edit.new_docs))
        lost, gained = list((old - new).elements()), list((new - old).elements())
        if not (lost or gained):
            return "its documentation follows a rename in scope"
        if not all(doc.is_example for doc in (*lost, *gained)):
            return None
        if not lost:
            return "its documentation only gains examples"
        if len(gained) < len(lost):
            return None
        names = {symbol.name.rpartition(".")[2] for symbol in self._reach.targets(work.head)}
        called = {word for doc in edit.new_docs for word in re.findall(r"(\w+)!?\(", doc.text)}
        is_reached = names & called or (edit.name and self._reach.of_symbol(edit.key))
        return "its examples reach the work in scope" if is_reached else None


def _is_only_docs(edit: Edit) -> bool:
    return edit.kind == "body" and not (edit.rewritten or edit.gained or edit.lost)
