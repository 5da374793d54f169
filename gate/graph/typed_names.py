"""Evaluating expressions where types are declared. A language adds how its names are found."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar

from gate.graph.typed_members import ANY, Site, TypedMembers, Want
from gate.graph.values import (
    UNKNOWN,
    Definition,
    Foreign,
    How,
    Missing,
    Module,
    Object,
    Unknown,
    Value,
    exists,
)
from gate.syntax import facts
from gate.syntax.facts import Call, Expr


class TypedNames(TypedMembers):
    # What a method of an outside type gives, by "Type.method" or ".method"; see `_shaped`.
    FOREIGN_RESULTS: ClassVar[dict[str, str]] = {}

    # What a language supplies.

    @abstractmethod
    def name(self, site: Site, name: str, want: Want) -> Value:
        """An unqualified name. One that may come from outside is `Missing` and `foreign`."""

    def module(self, site: Site, specifier: str) -> Value:
        """Where a `facts.MODULE` root leads."""
        return UNKNOWN

    def module_member(self, site: Site, module: Module, name: str, want: Want) -> Value:
        return UNKNOWN

    def foreign_member(self, site: Site, holder: Foreign, name: str, want: Want) -> Value:
        known = self.FOREIGN_RESULTS
        shape = known.get(f"{holder.name}.{name}") or known.get(f".{name}")
        if shape is None:
            return UNKNOWN
        return Foreign("func", (_shaped(holder, shape),)) if want.call else _shaped(holder, shape)

    def element(self, value: Value) -> Value:
        """What indexing a value gives, or iterating over it."""
        is_list = isinstance(value, Foreign) and value.name == "[]"
        return value.arguments[0] if is_list and isinstance(value, Foreign) else UNKNOWN

    def foreign(self, name: str, arguments: tuple[Value, ...]) -> Value:
        """A value of a type from outside. A smart pointer may stand for what it points to."""
        return Foreign(name, arguments)

    def want(self, expr: Expr, at: int, is_type: bool) -> Want:
        """What the steps after a name ask it to be."""
        following = expr[at + 1] if at + 1 < len(expr) else ""
        if is_type or following == facts.INSTANCE:
            return Want("type")
        return Want("call", Call.of(following)) if facts.is_call(following) else Want("value")

    # Evaluating.

    def trace(self, path: str, expr: Expr) -> list[Value]:
        return self._once((expr, path), partial(self._trace, path, expr, None), [UNKNOWN])

    def value_in(self, path: str, expr: Expr, receiver: Value | None) -> Value:
        values = self._trace(path, expr, receiver)
        value = self._held(values[-1]) if len(values) == len(expr) - 1 else UNKNOWN
        return value if exists(value) and not isinstance(value, Unknown) else UNKNOWN

    def member(self, user: str, value: Value, name: str) -> Value:
        return self.step(self.site(user, ""), self._held(value), name, ANY)

    def top(self, path: str, name: str) -> Value:
        return self.name(self.site(path, ""), name, ANY)

    def result(self, callee: Value) -> Value:
        return self.result_of(callee, None)

    def step(self, site: Site, value: Value, name: str, want: Want) -> Value:
        if isinstance(value, Module):
            find = partial(self.module_member, site, value, name, want)
            return self._once((site, value, name, want), find, UNKNOWN)
        if isinstance(value, Definition) and not self.is_container(value):
            aliased = self.instance(value, ())
            value = (
                Definition(aliased.path, aliased.name) if isinstance(aliased, Object) else aliased
            )
        if isinstance(value, Foreign):
            return self.foreign_member(site, value, name, want)
        if isinstance(value, Object | Definition):
            return self.class_member(site, value, name, want)
        return UNKNOWN

    def instance(self, value: Value, arguments: tuple[Value, ...]) -> Value:
        """A value of a type, through any aliases."""
        if not isinstance(value, Definition):
            return value if isinstance(value, Object | Foreign) else UNKNOWN
        made = Object(value.path, value.name, "declared", arguments)
        if self.is_class(value):
            return made
        aliases = [symbol.value for symbol in self.symbols(value) if symbol.kind == "type"]
        if len(set(aliases)) != 1:
            return UNKNOWN
        return self._once(made, lambda: self.value_in(value.path, aliases[0], made), UNKNOWN)

    def _trace(self, path: str, expr: Expr, receiver: Value | None) -> list[Value]:
        kind = expr[0][0]
        site = self._site(path, expr)
        is_type = kind == facts.TYPE
        values: list[Value] = []
        while (at := len(values) + 1) < len(expr):
            step, last = expr[at], values[-1] if values else UNKNOWN
            is_type = is_type and (at == 1 or facts.is_name(step))
            following = expr[at + 1] if at + 1 < len(expr) else ""
            parts = list(_bracketed(expr, at + 1)) if following == facts.OPEN_ARGUMENTS else []
            arguments = tuple(self.value_in(path, part, receiver) for part in parts)
            if at == 1:
                value = self._root(site, expr, self.want(expr, at, is_type), arguments, receiver)
            elif isinstance(last, Unknown | Missing):
                end = _end_of_type(expr, at)
                if end is None or (isinstance(last, Missing) and not last.foreign):
                    break
                # An outside type still says what it holds, as `List<Cart>` does.
                values += [UNKNOWN] * (end - at)
                parts = list(_bracketed(expr, end + 1))
                arguments = tuple(self.value_in(path, part, receiver) for part in parts)
                value = self.foreign(expr[end - 1], arguments)
            elif step == facts.INSTANCE:
                value = self.instance(last, arguments)
            elif facts.is_call(step):
                value = self.result_of(last, Call.of(step))
            elif step == facts.ELEMENT:
                value = self.element(self._held(last))
            elif not facts.is_name(step):
                value = self.item(self._held(last), int(step[1:]))
            else:
                value = self.step(site, self._held(last), step, self.want(expr, at, is_type))
            values += [value] * (1 + (sum(map(len, parts)) + len(parts) + 1 if parts else 0))
        return values

    def item(self, value: Value, index: int) -> Value:
        """One of a tuple's items, or of an outside type's arguments."""
        held = value.arguments if isinstance(value, Foreign) else ()
        return held[index] if index < len(held) else UNKNOWN

    def _site(self, path: str, expr: Expr) -> Site:
        if facts.is_named(expr):
            return Site(path, *facts.place_of(expr[0]))
        is_own = expr[0] in (facts.SYMBOL, facts.SELF, facts.CLASS, facts.SUPER)
        return self.site(path, expr[1] if is_own else "")

    def _root(
        self, site: Site, expr: Expr, want: Want, arguments: Sequence[Value], receiver: Value | None
    ) -> Value:
        kind, argument = expr[0][0], expr[1]
        if facts.is_named(expr):
            return self._once(
                (site, argument, want), lambda: self.name(site, argument, want), UNKNOWN
            )
        if kind == facts.SYMBOL:
            return Definition(site.path, argument)
        if kind == facts.MODULE:
            return self._once((site.path, argument), lambda: self.module(site, argument), UNKNOWN)
        if kind == facts.FOREIGN:
            return self.foreign(argument, tuple(arguments))
        if kind == facts.PARAMETER:
            return self.argument(
                site.path, argument, receiver, arguments[0] if arguments else UNKNOWN
            )
        if kind == facts.SELF and isinstance(receiver, Object):
            return replace(receiver, how="self") if receiver.how in ("super", "class") else receiver
        own = self.own_class(site.path, argument) if kind in _HOW else UNKNOWN
        return Object(own.path, own.name, _HOW[kind]) if isinstance(own, Definition) else own


_HOW: dict[str, How] = {facts.SELF: "self", facts.CLASS: "class", facts.SUPER: "super"}


def _end_of_type(expr: Expr, at: int) -> int | None:
    """Where a qualified type name ends, if all the steps so far spell one."""
    end = next((i for i in range(2, len(expr)) if not facts.is_name(expr[i])), None)
    is_type = end is not None and end >= at and expr[end] == facts.INSTANCE
    return end if is_type and (facts.is_named(expr) or expr[0] == facts.MODULE) else None


def _bracketed(expr: Expr, start: int) -> Iterator[Expr]:
    """The expressions of the type arguments that open at `start`, if any do."""
    depth, first = 0, start + 1
    if expr[start : start + 1] != (facts.OPEN_ARGUMENTS,):
        return
    for index in range(start, len(expr)):
        step = expr[index]
        depth += (step == facts.OPEN_ARGUMENTS) - (step == facts.CLOSE_ARGUMENTS)
        if depth == 0 or (depth == 1 and step == facts.NEXT_ARGUMENT):
            yield expr[first:index]
            first = index + 1
        if depth == 0:
            return


def _shaped(holder: Foreign, shape: str) -> Value:
    """`self`; a digit, for that type argument; or a type's name and digits, as in `Option 0`."""
    if shape == "self":
        return holder
    name, *indexes = shape.split()
    picked = [
        holder.arguments[int(index)] if int(index) < len(holder.arguments) else UNKNOWN
        for index in ([name] if name.isdigit() else indexes)
    ]
    return picked[0] if name.isdigit() else Foreign(name, tuple(picked))
