"""Whether a CI condition can hold. Only literals and the event are known."""

import re

_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|&&|\|\||[=!]=|[\w.$-]+\(\)|[\w.$-]+|\S""")
_CONSTANTS = {
    "true": True, "always()": True, "success()": True,
    "false": False, "0": False, "null": False, "''": False,
    "failure()": False, "cancelled()": False,
}  # fmt: skip
_EVENT = ("github.event_name", "$CI_PIPELINE_SOURCE")


def can_hold(condition: str, event: str) -> bool:
    """In a run that is otherwise green, which is the only one that a check could turn red."""
    inner = re.sub(r"^\$\{\{(.*)\}\}$", r"\1", condition.strip(), flags=re.DOTALL)
    return _value(_TOKEN.findall(inner)[:200], event) is not False


def _value(tokens: list[str], event: str) -> bool | None:
    for operator, decisive in (("||", True), ("&&", False)):
        parts = _split(tokens, operator)
        if len(parts) > 1:
            values = [_value(part, event) for part in parts]
            return decisive if decisive in values else None if None in values else not decisive
    if tokens[:1] == ["!"]:
        inner = _value(tokens[1:], event)
        return None if inner is None else not inner
    if tokens[:1] == ["("] and tokens[-1] == ")":
        return _value(tokens[1:-1], event)
    if len(tokens) == 3 and tokens[1] in ("==", "!="):
        left, right = (_literal(token, event) for token in tokens[::2])
        return None if None in (left, right) else (left == right) == (tokens[1] == "==")
    return _CONSTANTS.get(tokens[0].lower()) if len(tokens) == 1 else None


def _literal(token: str, event: str) -> str | None:
    if token in _EVENT:
        return event
    if token == "github.ref" and event == "pull_request":
        return "refs/pull/1/merge"
    is_literal = token[0] in "'\"" or token.isdigit() or token in ("true", "false")
    return token.strip("'\"").lower() if is_literal else None


def _split(tokens: list[str], operator: str) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token == "(") - (token == ")")
        if token == operator and not depth:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts
