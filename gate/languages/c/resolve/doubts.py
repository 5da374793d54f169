"""Why C or C++ that looks broken may build: macros, other branches, and code gate cannot read."""

import re

from gate.graph.signatures import Callee
from gate.graph.values import Definition, Missing, Object, Value, key_of
from gate.languages.c import TEMPLATE
from gate.languages.c.resolve import builds
from gate.languages.c.resolve.includes import is_system
from gate.languages.c.resolve.lookup import CLookup
from gate.languages.c.resolve.macros import WORD, Macros, may_spread
from gate.support import paths
from gate.support.text import from_bytes
from gate.syntax import facts

_NEW_DEPENDENCY = re.compile(r"(?i)find_package|FetchContent|pkg.?c|dependency\(|-I\s*[/$]")
_FORCES_INCLUDE = re.compile(r"[\s\"=]-include[\s\",]+\S+\.h|/FI|precompile_headers|_pch\b")
# Files from which a build may get a name: settings, templates, and other languages' source.
_MAY_SUPPLY = re.compile(
    r"(?i)(makefile[^/]*|CMakeLists\.txt|meson\.build|BUILD|configure|\.(mk|cmake|ac|m4|in|json|bazel"
    r"|bzl|gn|gypi?|vcxproj|s|asm|m|mm|cu|cuh|rs|go|zig|swift|f\d*|y|yy|l|ll|rl|def|inc|proto|ld|lds))$"
)
# What projects often define for themselves, and the system has too.
_SYSTEM_NAMES = re.compile(
    r"_.*|(str|mem|wcs|pthread_|posix_|clock_)[a-z_]{2,9}|v?(as|sn|d)printf|u?int\w*_t|s?size_t"
    r"|(U?INT\w*|SIZE|PATH|U?L?LONG)_M(AX|IN)|PRI\w+|E[A-Z]{3,}|M_[A-Z_0-9]+|(O|S|SO|MAP|MSG)_[A-Z]+"
    r"|MIN|MAX|min|max|NULL|TRUE|FALSE|bool|true|false|offsetof|(static_)?assert|inline|restrict"
    r"|(re|c|m)alloc(array)?|free|get(line|delim|opt\w*|timeofday|entropy|random)|(un)?setenv"
    r"|u?sleep|basename|dirname|(explicit_)?bzero|l?l?(abs|round)f?|log2f?|f(min|max)f?|trunc|hypot"
    r"|is(nan|inf|finite|digit|alpha|alnum|space|blank|print)|to(lower|upper)|[hn]to[hn]\w+|timegm"
)
# The standard library's, which an argument from it brings into reach.
_FOUND_BY_ARGUMENT = re.compile(
    r"swap|c?r?(begin|end)|size|data|get|move|copy\w*|find\w*|sort|min|max|to_string|getline|count"
    r"|fill|equal|remove\w*|replace|reverse|transform|for_each|distance|make_\w+|format|apply|visit"
)


class Doubts:
    """Finds a reason why one use that looks broken may build all the same."""

    def __init__(self, base: CLookup, head: CLookup, path: str, use: facts.Reference) -> None:
        self._base, self._head, self._path, self._use = base, head, path, use
        self._macros = Macros(base, head, path, use)
        self._seen = self._macros.seen

    def about_include(self, name: str, before: Value | None) -> str:
        includes = self._head.files.includes
        if before is None or is_system(name):
            return "it may be installed or generated"
        if templates := includes.templates(name):
            return f"it may be made from {templates[0]}"
        rivals = (p for p in includes.namesakes(name) if f"/{p}".endswith(f"/{name}"))
        was = self._base.files.includes.namesakes(name)
        kept = key_of(before)
        if rival := next((p for p in rivals if p not in was or (kept and p == kept.path)), None):
            return f"the build may find it at {rival}"
        for path in self._macros.changed:
            is_source = paths.stem(path) == paths.stem(name) and _MAY_SUPPLY.search(path)
            if is_source or self._newly_says(path, paths.basename(name)):
                return f"{path} may supply it"
            if self._head.language.settings.search(path) and self._newly_says(
                path, _NEW_DEPENDENCY
            ):
                return f"{path} may get it from a dependency"
        links = self._head.sources.snapshot.links - self._base.sources.snapshot.links
        return f"{min(links)} may hold it" if links else ""

    def about_name(self, missing: Missing, before: Value | None) -> str:
        name, holder = missing.name, missing.container
        if isinstance(holder, Object | Definition):
            return self._about_class(holder) or self._macros.from_macro(name)
        if name in self._head.files.own(self._path).get("tested", ()):
            return "the code tests whether it is there"
        is_sole = isinstance(before, Definition) and self._is_one_branch(self._base, before)
        if is_sole or _SYSTEM_NAMES.fullmatch(name):
            return "the system or another branch may supply it"
        old = [*self._base.files.closure(self._path), *self._base.files.context(self._path)]
        fresh = self._head.files.outside(self._seen) - self._base.files.outside(old)
        if fresh := {header for header in fresh if not is_system(header.strip("<>"))}:
            return f"{min(fresh)} may supply it"
        for path in self._macros.changed:
            if self._newly_says(path, name):
                return f"{path} may supply it"
        return (
            self._macros.from_macro(name)
            or self._macros.as_argument()
            or self._declared_elsewhere(name)
            or (self._in_scope_unseen() if holder is None else "")
        )

    def about_call(self, callee: Callee) -> str:
        head, target, use = self._head, callee.target, self._use
        leaf = target.name.rpartition(".")[2]
        text = from_bytes(head.sources.text(self._path)[use.start : use.end])
        if self._is_one_branch(head, target):
            return "another branch may declare it otherwise"
        if len(use.expr) == 3 and (doubt := self._macros.as_argument()):
            return doubt
        for word in sorted(set(WORD.findall(text.partition("(")[2]))):
            if any(may_spread(body) for body in self._macros.expansions(word)):
                return f"the macro `{word}` may stand for any number of arguments"
        if any(symbol.kind == "macro" for symbol in head.symbols(target)):
            return "the preprocessor counts these commas too" if re.search(r"[{<].*,", text) else ""
        if any(self._macros.bodies(leaf)) or self._macros.is_unread(leaf):
            return "a macro may declare it otherwise"
        if target.path not in self._seen[: len(head.files.closure(self._path))]:
            is_shared = len(head.files.includers(self._path)) > 1
            if is_shared and target.path in self._seen:
                return "what includes this file may declare it otherwise"
        if damaged := next((p for p in self._seen if _is_damaged_at(head, p, leaf)), None):
            return f"part of {damaged} could not be parsed"
        owner = head.own_class(target.path, target.name.rpartition(".")[0])
        if isinstance(owner, Definition):
            is_open = head.flags(owner) & facts.OPEN
            return "a macro may add overloads" if is_open else self._about_class(owner)
        if not head.files.own(self._path).get("is_cpp"):
            return ""
        return self._by_argument(leaf, target) or self._in_scope_unseen()

    def _about_class(self, holder: Object | Definition) -> str:
        head, cls = self._head, Definition(holder.path, holder.name)
        if self._is_one_branch(head, cls):
            return f"another branch may define `{cls.name}` otherwise"
        lineage = [Definition(*key) for key in head.lineage(*cls.key).classes if key]
        for ancestor in lineage:
            is_template = any(symbol.flags & TEMPLATE for symbol in head.symbols(ancestor))
            for other in head.scopes.classes(ancestor.name):
                is_rival = is_template or other.path in self._seen or cls.path not in self._seen
                if other != ancestor and is_rival:
                    return f"{other.path} defines `{other.name}` too"
            is_own = isinstance(holder, Object) and holder.how == "self" and ancestor == cls
            if is_template and not is_own and self._is_in_template():
                return "it may depend on a template's parameter"
        return ""

    def _is_one_branch(self, lookup: CLookup, value: Definition) -> bool:
        places = [Definition(*key) for key in lookup.declarations(*value.key)]
        seen = [place for place in places if place.path in lookup.files.closure(self._path)]
        is_optional = bool(seen) and all(lookup.files.is_optional(self._path, p.path) for p in seen)
        return is_optional or lookup.linker.is_one_branch(value)

    def _is_in_template(self) -> bool:
        return bool(self._head.flags(Definition(self._path, self._use.owner)) & TEMPLATE)

    def _in_scope_unseen(self) -> str:
        """An unqualified name in a method may be a member of a base from outside."""
        head, expr = self._head, self._use.expr
        container = facts.place_of(facts.root(expr))[1] if facts.is_named(expr) else ""
        for scope in head.scopes.around(self._path, container):
            is_class = isinstance(scope, Definition) and head.is_class(scope)
            if isinstance(scope, Definition) and not is_class and "." in self._use.owner:
                return f"gate cannot see `{scope.name}`"
            if isinstance(scope, Definition) and is_class:
                was = self._base.is_class(scope) and self._base.lineage(*scope.key).doubt
                doubt = head.lineage(*scope.key).doubt
                if doubt and (not was or self._was_inherited(scope)):
                    return doubt
        return ""

    def _was_inherited(self, cls: Definition) -> bool:
        """Whether the name was a member, which may have overridden one that gate cannot see."""
        lineage = self._base.lineage(*cls.key)
        return self._base.provider(lineage, facts.subject(self._use.expr)) is not None

    def _by_argument(self, name: str, known: Definition | None) -> str:
        head, expr = self._head, self._use.expr
        if not facts.is_called(expr) or expr[facts.FIRST_STEP] == facts.call_step(0):
            return ""
        if self._is_in_template():
            return "it may depend on a template's parameter"
        declarations = head.declarations(*known.key) if known else ()
        call = facts.call_after(expr, facts.SUBJECT)
        others = (
            Definition(file, f"{space}.{name}".lstrip("."))
            for file in self._seen
            for space in ("", *head.files.own(file).get("namespaces", ()))
        )
        has_rival = any(
            head.symbols(d) and d.key not in declarations and head.calls.fits(d, call)
            for d in others
        )
        is_friend = name in head.scopes.seen(self._path, "friends")
        is_rivalled = has_rival or is_friend or _FOUND_BY_ARGUMENT.fullmatch(name)
        return "its arguments' namespaces may supply another" if is_rivalled else ""

    def _declared_elsewhere(self, name: str) -> str:
        head = self._head
        is_cpp = head.files.own(self._path).get("is_cpp")
        if is_cpp and (doubt := self._by_argument(name, None)):
            return doubt
        for path in head.sources.holding(name, "c"):
            found = head.sources.facts(path)
            if (path in self._seen or path in self._macros.changed) and _is_damaged_at(
                head, path, name
            ):
                return f"part of {path} could not be parsed"
            own = [s for s in found.symbols if s.name.rpartition(".")[2] == name]
            own = [s for s in own if s.kind != "field" and (s.kind != "method" or "." in s.leaf)]
            is_function = any(s.kind in facts.CALLABLE_KINDS for s in own)
            is_defined = any(not s.flags & (facts.ERASED | facts.STATIC) for s in own)
            if is_function and is_defined and not is_cpp and self._is_near(path, name):
                return f"{path} defines it, and an old compiler needs no prototype"
            if own and path not in self._seen and head.files.includers(path) and self._sees_more():
                return f"{path} may be included in a way that gate cannot see"
        return ""

    def _is_near(self, path: str, name: str) -> bool:
        """Whether a definition is the one that was called, and not another program's."""
        was = self._base.top(self._path, name)
        was_ours = isinstance(was, Definition) and self._base.declarations(*was.key)[0].path == path
        return was_ours or not self._base.symbols(Definition(path, name))

    def _sees_more(self) -> bool:
        head = self._head
        if head.files.includers(self._path) or any(
            not name.startswith("<") or head.files.includes.namesakes(name.strip("<>"))
            for name in head.files.outside(self._seen)
            if not is_system(name.strip("<>")) or name == "#include"
        ):
            return True
        snapshot, names = head.sources.snapshot, (*builds.SCRIPTS, builds.DATABASE)
        scripts = (paths.child(f, name) for f in paths.ancestors(self._path) for name in names)
        return any(_FORCES_INCLUDE.search(snapshot.text(path) or "") for path in scripts)

    def _newly_says(self, path: str, what: str | re.Pattern[str]) -> bool:
        if not _MAY_SUPPLY.search(path):
            return False
        said = re.compile(rf"(?:\b|-D|\b_){re.escape(what)}\b") if isinstance(what, str) else what
        old, new = (side.sources.snapshot.text(path) or "" for side in (self._base, self._head))
        return any(map(said.search, set(new.split("\n")) - set(old.split("\n"))))


def _is_damaged_at(lookup: CLookup, path: str, name: str) -> bool:
    """An error inside a function that is otherwise whole hides no declaration."""
    found = lookup.sources.facts(path)
    bodies = [(s.body, s.end) for s in found.symbols if s.kind in facts.CALLABLE_KINDS]
    is_loose = any(
        not any(first < start and end < last for first, last in bodies)
        for start, end in found.outline.damage
    )
    return is_loose and bool(lookup.sources.damage(path, name))
