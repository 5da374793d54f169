"""The members of structs and classes in C and C++."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from gate.graph.members import ANY, Members, Site, Want
from gate.graph.values import BOUND, Definition, Object, Value
from gate.model import SymbolId
from gate.support.text import word_set

if TYPE_CHECKING:
    from gate.languages.c.resolve.lookup import CLookup


class CMembers(Members):
    """Finds the members of C types."""

    lookup: "CLookup"

    KNOWN_BASES: ClassVar[dict[str, frozenset[str]]] = {
        "enable_shared_from_this": word_set("shared_from_this weak_from_this"),
        **dict.fromkeys(word_set("exception runtime_error logic_error"), word_set("what")),
    }

    def parts(self, path: str, name: str) -> Sequence[SymbolId]:
        return [SymbolId(path, name)]

    def absent_member(
        self, site: Site, holder: Object | Definition, name: str, want: Want
    ) -> Value:
        if (
            name in self.lookup.scopes.seen(site.path, "macros")
            or name == holder.name.rpartition(".")[2]
        ):
            return BOUND
        if want.kind == "type" and (found := self.find_member(holder, name, ANY)):
            return found  # a constant as a template's argument reads as a type
        lineage = filter(None, self.lookup.lineage(holder.path, holder.name).classes)
        for path, owner in lineage:  # a nested class may be written outside its holder
            if name in self.lookup.files.own(path)["forward"]:
                nested = self.lookup.scopes.classes(f"{owner}.{name}")
                return nested[0] if len(nested) == 1 else BOUND
        return super().absent_member(site, holder, name, want)
