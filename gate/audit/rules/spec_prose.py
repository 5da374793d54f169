"""What a spec's prose gets wrong: names of things that neither exist nor are to be made."""

from collections.abc import Iterator

from gate.audit.rules.inputs import SpecInputs
from gate.audit.scope.naming import Naming
from gate.model import Finding
from gate.specs.markdown import plain_spaces
from gate.specs.spec import Mention
from gate.specs.spelling import is_compound
from gate.support import paths
from gate.support.text import did_you_mean
from gate.syntax.registry import language_for


def check(inputs: SpecInputs) -> Iterator[Finding]:
    spec = inputs.spec
    yield from _finds(inputs)
    if spec.has_scope:
        return
    naming = Naming(spec, inputs.graphs)
    planned = {_leaf(mention) for mention in spec.mentions if mention.creates}
    files = {
        (m.document, m.line, m.text)
        for m in spec.mentions
        if m.kind == "path" and _is_source(m.text)
    }
    asked = [mention for mention in spec.granting if _leaf(mention) not in planned]
    for mention in {(m.kind, m.text): m for m in reversed(asked)}.values():
        if mention.kind == "path":
            yield from _path(inputs, naming, mention)
        elif (mention.document, mention.line, mention.text) not in files:
            yield from _symbol(inputs, naming, mention)


def _leaf(mention: Mention) -> str:
    return mention.text.rpartition("/" if mention.kind == "path" else ".")[2]


def _is_source(path: str) -> bool:
    return language_for(path) is not None and "*" not in path


def _path(inputs: SpecInputs, naming: Naming, mention: Mention) -> Iterator[Finding]:
    """A bare name, such as `Node.js`, or an address, may be no file at all."""
    text, known = mention.text, inputs.graph.snapshot.entries
    if not _is_source(text) or "/" not in text.lstrip("./") or naming.exists(mention):
        return
    alike = [path for path in known if paths.basename(path) == paths.basename(text)]
    close = did_you_mean(text, alike or (p for p in known if p.endswith(text[-3:])), 1)
    message, hint = f"there is no `{text}`", f"{close} If it is new, say that it is to be created"
    yield Finding(
        "missing-file", "warning", mention.document, mention.line, None, message, hint.strip()
    )


def _symbol(inputs: SpecInputs, naming: Naming, mention: Mention) -> Iterator[Finding]:
    """A member of one of the repository's classes; or, in a task, a function's name."""
    owner, _, leaf = mention.text.rpartition(".")
    if any(graph.containing([leaf], graph.keys) for graph in inputs.graphs):
        return
    homes = naming.definers(owner, anywhere=True) if owner[:1].isupper() else []
    if homes or (
        not owner and mention.is_code and mention.task and is_compound(leaf) and not leaf.isupper()
    ):
        known = (name for path in homes for name in inputs.graphs[-1].facts(path).named)
        hint = f"{did_you_mean(mention.text, known, 1)} If it is new, say that it is to be created"
        place = (mention.document, mention.line, mention.text)
        yield Finding(
            "missing-symbol", "warning", *place, f"there is no `{mention.text}`", hint.strip()
        )


def _finds(inputs: SpecInputs) -> Iterator[Finding]:
    for file, wanted, line in inputs.spec.finds:
        text = inputs.graph.snapshot.text(file)
        if text is None or wanted not in plain_spaces(text):
            rule = "missing-file" if text is None else "snapshot-drift"
            message = (
                f"there is no `{file}`" if text is None else f"this FIND block is not in {file}"
            )
            hint = "copy the code again from the file as it is now"
            yield Finding(rule, "error", inputs.spec.path, line, None, message, hint)
