"""`f(g())` passes all the results of `g`, so the step that calls `f` says what `g` is."""

from gate.syntax import facts
from gate.syntax.facts import Expr

_START = "(1 *>"  # `Call.of` reads this as one argument, and passes over the rest


def passing(inner: Expr) -> str:
    if inner[0] == facts.OPAQUE[0]:
        return facts.call_step(1, ["*"])
    steps = (facts.call_step(0) if facts.is_call(step) else step for step in inner)
    return _START + "\0".join(steps).replace(" ", "\t")


def passed(step: str) -> Expr | None:
    """The call whose results a step passes on, if it does."""
    if not step.startswith(_START):
        return None
    return tuple(step.removeprefix(_START).replace("\t", " ").split("\0"))
