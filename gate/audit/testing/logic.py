"""What can be told of a condition or a value without running it."""

import operator
from collections.abc import Callable
from typing import Any

from gate.audit.testing.code import FALSE, SCALARS, TRUE, Code, number, operation

# A field that a row leaves out, which is its type's zero, or undefined.
UNSET = Code("constant", "unset")

_OPPOSITES = {"==": "!=", "<": ">=", ">": "<=", "in": "not in", "is": "is not"}
_OPPOSITES |= {after: before for before, after in _OPPOSITES.items()}
_ORDERS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip
_ARITHMETIC: dict[str, Callable[[Any, Any], float]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul,
}  # fmt: skip


def truth(code: Code) -> bool | None:
    """None where it depends on the run."""
    if code.kind in SCALARS:
        return code.text not in (
            ("",) if code.kind == "string" else ("0", "false", "null", "unset")
        )
    if code.kind in ("assert", "function"):
        return True
    if code.kind != "operator":
        return None
    sign, parts = code.text, code.parts
    if sign in ("and", "or"):
        values, decisive = [truth(part) for part in parts], sign == "or"
        keys = {part.key for part in parts}
        if decisive in values or any(negation(part).key in keys for part in parts):
            return decisive
        return None if None in values else not decisive
    if sign == "not":
        return None if (value := truth(parts[0])) is None else not value
    return _compared(sign, *parts) if len(parts) == 2 else None


def _compared(sign: str, left: Code, right: Code) -> bool | None:
    if sign in _ORDERS and left.kind == right.kind == "number":
        return _ORDERS[sign](left.number, right.number)
    if sign not in ("==", "!=", "is", "is not"):
        return None
    if left.kind not in SCALARS or right.kind not in SCALARS:
        return None
    is_unset = UNSET in (left, right)
    is_equal = truth(left) == truth(right) if is_unset else left.key == right.key
    return is_equal == (sign in ("==", "is"))


def negation(code: Code) -> Code:
    if code.kind == "operator":
        if code.text == "not":
            return code.parts[0]
        if code.text in _OPPOSITES and len(code.parts) == 2:
            return Code("operator", _OPPOSITES[code.text], code.parts, code.place)
        if code.text in ("and", "or"):
            sign = "or" if code.text == "and" else "and"
            return Code("operator", sign, [negation(part) for part in code.parts], code.place)
    return operation("not", code)


def terms(code: Code, sign: str = "and") -> list[Code]:
    """The parts of a conjunction, or of a disjunction, that are still in doubt."""
    if code.kind == "operator" and code.text == "not" and code.parts[0].kind == "operator":
        code = negation(code.parts[0])
    if code.kind == "operator" and code.text in ("and", "or") and len(code.parts) == 1:
        return terms(code.parts[0], sign)
    if code.kind == "operator" and code.text == sign:
        return [term for part in code.parts for term in terms(part, sign)]
    return [] if truth(code) is (sign == "and") else [code]


def folded(code: Code) -> Code:
    """An operation on literals, as its result."""
    sign, parts = code.text, code.parts
    if sign == "format" and "\n" in parts[0].text:
        return code  # it may be a table
    if sign in ("+", ".", "format") and all(part.kind == "string" for part in parts):
        return Code("string", "".join(part.text for part in parts), (), code.place)
    if len(parts) == 2 and all(part.kind == "number" and len(part.text) < 16 for part in parts):
        left, right = (float(part.text) for part in parts)
        if sign in _ARITHMETIC:
            return number(_ARITHMETIC[sign](left, right), code.place)
        if sign == "**" and left > 0 and left <= 10 and abs(right) < 20 and left >= 0.1:
            return number(left**right, code.place)
    if sign == "+" and len(parts) == 2 and all(part.kind == "list" for part in parts):
        return Code("list", "", (*parts[0].parts, *parts[1].parts), code.place)
    if sign == "not" and parts[0].kind == "constant":
        return FALSE if truth(parts[0]) else TRUE
    return code
