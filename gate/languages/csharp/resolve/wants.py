"""What C# keeps in `Want.detail`: whether a name is an attribute, and its type arguments."""

from gate.graph.members import Want
from gate.languages import csharp
from gate.syntax import facts

_ATTRIBUTE = "@"  # before the number of type arguments


def detail(expr: facts.Expr, at: int) -> str:
    """What the steps after a name say of it."""
    following = facts.step_after(expr, at)
    if following == facts.INSTANCE:
        return str(csharp.count_arguments(expr, at + 2) or "")
    marks = following.split() if facts.is_call(following) else ()
    count = "".join(m.removeprefix(csharp.GENERIC) for m in marks if csharp.GENERIC in m)
    return _ATTRIBUTE + count if csharp.ATTRIBUTE in marks else count


def spellings(name: str, want: Want) -> tuple[str, ...]:
    """An attribute may be written without its suffix."""
    return (f"{name}Attribute", name) if _ATTRIBUTE in want.detail else (name,)


def type_arity(want: Want) -> int:
    return int(want.detail.lstrip(_ATTRIBUTE) or 0)
