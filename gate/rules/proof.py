"""An error needs proof. These are the reasons that a broken-looking reference may be sound."""

import re

from gate.git.ignored import is_ignored
from gate.graph.graph import Graph
from gate.graph.signatures import Callee
from gate.graph.users import descendants
from gate.graph.values import Definition, Missing, Module, Object
from gate.languages import conventions, facts
from gate.rules.faults import Fault
from gate.rules.inputs import Inputs

_MEANT_FOR_MIXING = re.compile(r"Mixin|MixIn|^_?(Base|Abstract)[A-Z]|(Base|ABC)$")


def doubt_about_name(inputs: Inputs, fault: Fault, missing: Missing) -> str:
    head, name = inputs.head, missing.name
    outline = head.facts(fault.path).outline
    if fault.is_guarded:
        return "the code expects that it may be absent"
    if fault.before is None and fault.reference.guards & facts.SILENCED:
        return "a comment says that type checkers cannot see it"
    if missing.doubt:
        return missing.doubt
    if name in outline.probes and not fault.is_import and missing.container is not None:
        return "the code tests whether it is there"
    if any(is_ignored(inputs.base.snapshot, path) for path in missing.expected):
        return "git ignores the file, so it may be generated"
    if fault.before is None and conventions.is_sample(fault.path):
        return "samples and templates are often incomplete on purpose"
    if missing.container is None and fault.reference.expr[0] != facts.NAME:
        return ""  # a whole module
    return (
        _replaced_on_the_way(head, fault)
        or _set_elsewhere(inputs, fault, missing)
        or _from_subclass(head, fault, missing)
        or _handed_over(head, fault, missing)
    )


def doubt_about_call(inputs: Inputs, fault: Fault, callee: Callee) -> str:
    head, through = inputs.head, callee.target.through
    leaf = callee.target.name.rpartition(".")[2]
    if fault.is_guarded:
        return "the code expects it to fail"
    if callee.doubt:
        return callee.doubt
    if head.facts(callee.target.path).outline.damage and head.names.modules.damage(
        callee.target.path, leaf
    ):
        if any(
            a <= s.end and b >= s.start
            for s in head.names.symbols(callee.target)
            for a, b in head.facts(callee.target.path).outline.damage
        ):
            return f"part of {callee.target.path} could not be parsed"
    if fault.position > 1 and leaf in head.facts(fault.path).outline.stores:
        return "this file may replace it"
    if (
        isinstance(through, Object)
        and through.how != "exact"
        and head.pack(fault.path).family == "python"
    ):
        for path, name in sorted(descendants(head, (through.path, through.name))):
            provider = head.names.provider(head.names.lineage(path, name), leaf)
            is_mixed = len(head.facts(path).named[name][0].bases) > 1
            if (
                is_mixed
                if through.how == "super"
                else provider and _fits_override(head, fault, provider, leaf, callee)
            ):
                return f"the subclass `{name}` may supply another"
    return _replaced_on_the_way(head, fault)


def _fits_override(
    head: Graph, fault: Fault, provider: tuple[str, str], leaf: str, callee: Callee
) -> bool:
    from gate.graph.signatures import misfit

    other = head.callee(head.names.member(fault.path, Object(*provider, "exact"), leaf))
    call = facts.Call.of(fault.reference.expr[fault.position + 1])
    # A call that fitted before is broken for the base class's own instances, whatever subclasses do.
    return fault.before is None and (other is None or misfit(other, call) is None)


def _replaced_on_the_way(head: Graph, fault: Fault) -> str:
    """A file that assigns `x.a` may have put anything there, so `x.a.b` proves nothing."""
    stores = head.facts(fault.path).outline.stores
    step = next((step for step in fault.reference.expr[2 : fault.position] if step in stores), None)
    return f"this file assigns `{step}` itself" if step else ""


def _set_elsewhere(inputs: Inputs, fault: Fault, missing: Missing) -> str:
    head, base, name = inputs.head, inputs.base, missing.name
    if isinstance(missing.container, Module) and head.pack(fault.path).family != "python":
        if not head.facts(missing.container.located.path or "").outline.commonjs:
            return ""  # nothing can add to an ES module
    was_defined = isinstance(fault.before, Definition) and all(
        symbol.kind not in ("field", "variable") for symbol in base.names.symbols(fault.before)
    )
    for path in head.holding(name, head.pack(fault.path).family):
        if name not in head.facts(path).outline.stores:
            continue
        own = inputs.diff.base_path(path)
        if was_defined and own and name in base.facts(own).outline.stores:
            continue  # it only ever replaced the definition that is gone
        if (
            path == fault.path
            or not conventions.is_test_code(path, head.snapshot)
            or conventions.is_test_code(fault.path, head.snapshot)
        ):
            return f"{path} sets something of that name"
    return ""


def _handed_over(head: Graph, fault: Fault, missing: Missing) -> str:
    """A class that top-level code hands to a function may get members there, as by a decorator."""
    holder = missing.container
    if fault.before is not None or not isinstance(holder, Object | Definition):
        return ""
    for path, name in filter(None, head.names.lineage(holder.path, holder.name).classes):
        top = [r for r in head.facts(path).references if not r.owner]
        calls = [r for r in top if facts.is_call(r.expr[-1])]
        for reference in (r for r in top if r.expr == (facts.NAME, name)):
            if head.pack(path).family == "python" and any(
                c.start < reference.start < c.end for c in calls
            ):
                return f"`{name}` is handed to a function that may add to it"
    return ""


def _from_subclass(head: Graph, fault: Fault, missing: Missing) -> str:
    holder = missing.container
    if not isinstance(holder, Object) or holder.how == "exact":
        return ""
    is_python = head.pack(fault.path).family == "python"
    if holder.how != "declared" and head.pack(fault.path).checks_arguments and not is_python:
        return ""  # the compiler goes by the class itself
    if holder.how == "declared" and not is_python and fault.before is not None:
        return ""
    for path, name in sorted(descendants(head, (holder.path, holder.name))):
        lineage = head.names.lineage(path, name)
        is_mixed = (
            len(lineage.classes) > len(head.names.lineage(holder.path, holder.name).classes) + 1
        )
        if holder.how == "super" and not is_mixed:
            continue
        # What the base had itself, a subclass's own copy does not make up for, unless all have one.
        if (head.names.provider(lineage, missing.name) or lineage.doubt) and not _was_overridden(
            head, fault, holder
        ):
            return f"the subclass `{name}` may supply it"
    if fault.before is None and _MEANT_FOR_MIXING.search(holder.name.rpartition(".")[2]):
        return f"`{holder.name}` seems meant to be completed by a subclass"
    return ""


def _was_overridden(head: Graph, fault: Fault, holder: Object) -> bool:
    if fault.before is None:
        return False
    lineages = (head.names.lineage(*key) for key in descendants(head, (holder.path, holder.name)))
    leaves = [l for l in lineages if not l.doubt and head.names.provider(l, fault.name) is None]
    return any(not descendants(head, first) for l in leaves if (first := l.classes[0]))
