"""Sealing a report, with all that is needed to compute it again."""

from gate.audit.comparison import Comparison, Request
from gate.evidence import analyser, provenance, sealed_history, statement
from gate.evidence.envelope import Envelope
from gate.git.repository import Repository
from gate.model import Observation, Outcome, plain
from gate.support.version import VERSION

_GRAMMARS = ("tree-sitter", "tree-sitter-language-pack")


def versions() -> dict[str, str]:
    libraries = analyser.installed().libraries
    return {"gate": VERSION, **{name: libraries[name] for name in _GRAMMARS}}


def applied(comparison: Comparison) -> statement.Predicate:
    """Which specs and policy an audit used, as a bundle records them."""
    policy = comparison.policy
    specs = [
        {"path": spec.path, "reason": reason, "source": source, "sha256": spec.digest}
        for spec, reason, source, *_ in comparison.chosen
    ]
    source = {"source": comparison.policy_source, "path": policy.path, "sha256": policy.digest}
    return {"specs": plain(specs), "policy": plain(source)}


def _observation(observation: Observation) -> dict[str, object]:
    row = {**vars(observation), "replayable": False}
    if observation.tree is None:
        del row["tree"]
    return row


def seal(
    repository: Repository,
    request: Request,
    comparison: Comparison,
    outcome: Outcome,
    source: provenance.Provenance | None = None,
) -> Envelope:
    predicate = {
        "report": outcome.report.to_dict(),
        "passed": outcome.passed,
        "override": outcome.override,
        "repository": statement.repository_name(repository.remote_url()),
        "command": request.command,
        "options": {
            "since": request.since,
            "head": request.head,
            "staged": request.staged,
            "specs": [repository.relative(path) for path in request.specs],
            "strict": outcome.strict,
            "all_specs": request.all_specs,
            "require_executor_report": request.needs_report,
        },
        "observations": list(map(_observation, outcome.observations)),
        **({"observed": outcome.observed} if outcome.observed else {}),
        "branch": comparison.branch,
        "open_task": comparison.running,
        "baseline": (comparison.fork or comparison.baseline).revision,
        "history": sealed_history.written(comparison, outcome.report),
        **applied(comparison),
        "versions": versions(),
        "analyser": analyser.installed()._asdict(),
        **({"provenance": provenance.written(source)} if source else {}),
    }
    return Envelope(statement.build(plain(predicate)))
