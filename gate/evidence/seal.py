"""Sealing a report, with all that is needed to compute it again."""

from importlib.metadata import version

from gate._version import VERSION
from gate.comparison import Comparison, Request
from gate.evidence import statement
from gate.evidence.envelope import Envelope
from gate.git.repository import Repository
from gate.model import Report, plain

_GRAMMARS = ("tree-sitter", "tree-sitter-language-pack")


def seal(
    repository: Repository, request: Request, comparison: Comparison, report: Report, strict: bool
) -> Envelope:
    policy = comparison.policy
    predicate = {
        "report": report.to_dict(),
        "passed": report.passes(strict=strict),
        "repository": statement.repository_name(repository.remote_url()),
        "command": request.command,
        "options": {
            "since": request.since,
            "head": request.head,
            "staged": request.staged,
            "specs": [repository.relative(path) for path in request.specs],
            "strict": strict,
        },
        "baseline": comparison.baseline.revision,
        "specs": [
            {"path": spec.path, "reason": reason, "source": source, "sha256": spec.digest}
            for spec, reason, source, _ in comparison.chosen
        ],
        "policy": {
            "source": comparison.policy_source,
            "path": policy.path,
            "sha256": policy.digest,
        },
        "versions": {"gate": VERSION, **{name: version(name) for name in _GRAMMARS}},
    }
    return Envelope(statement.build(plain(predicate)))
