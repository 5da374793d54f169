"""TypeScript and JavaScript, with and without JSX."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from gate.git.snapshot import Snapshot
from gate.languages.pack import Pack, Resolver, Testing
from gate.languages.typescript import names

if TYPE_CHECKING:
    from gate.languages.reader import Reader
    from gate.languages.tokens import Tokenizer


def _reader() -> type[Reader]:
    from gate.languages.typescript.reader import ScriptReader

    return ScriptReader


def _tokenizer() -> type[Tokenizer]:
    from gate.languages.typescript.tokens import ScriptTokenizer

    return ScriptTokenizer


def _resolver(snapshot: Snapshot) -> Resolver:
    from gate.languages.typescript.resolver import ScriptResolver

    return ScriptResolver(snapshot)


_TESTING = Testing(
    files=re.compile(r"(.*[._-](test|spec|test-d|cy|e2e)|test-.*|test)\.[cm]?[jt]sx?"),
    runner_files=re.compile(
        r"\.mocharc.*|mocha\.opts|(jest|vite|vitest|playwright|karma)\..*|package\.json"
        r"|.*([sS]etup|[tT]eardown)[\w.-]*\.[cm]?[jt]sx?"
    ),
    is_case=lambda facts, name: facts.named[name][0].kind == "test",
    # Hooks are bare calls and no symbols, so they show as a change to the suite or file.
    is_hook=lambda facts, name: False,
)

TYPESCRIPT = Pack(
    name="typescript",
    family="typescript",
    grammar="typescript",
    queries=("common.scm", "types.scm"),
    reader=_reader,
    tokenizer=_tokenizer,
    resolver=_resolver,
    testing=_TESTING,
    constructors=("constructor",),
    ambient_names=names.GLOBALS,
    implicit_members=names.OBJECT_MEMBERS,
    checks_arguments=True,
    unbound_names_fail=False,
    imports_any_file=True,
    settings=re.compile(r"(\.json|pnpm-workspace\.yaml)$"),
    grammar_gaps=re.compile(
        rb"""\bexport\s+(?P<type_star>type)\s*\*"""
        rb"""|\bexport\s[^;\n]*\bfrom\s*["'][^"'\n]*["'](?P<attributes>\s*(?:with|assert)\s*\{[^}]*\})"""
        rb"""|\bimport\s+(?P<phase>defer)\s*\*"""
        rb"""|[<,]\s*(?P<variance>in\s+out|in|out)\s+[A-Z]\w*\s*(?:[,>=]|extends\b)"""
        rb"""|\btypeof\s+(?P<name_of_module>import\(\s*["'][^"'\n]*["'],?\s*\))"""
        rb"""|(?P<name_of_type>\bimport\(["'][^"'\n]*["']\))(?=(?:\.[A-Z]\w*)+[<\[])"""
    ),
)
TSX = replace(TYPESCRIPT, name="tsx", grammar="tsx", queries=(*TYPESCRIPT.queries, "jsx.scm"))
JAVASCRIPT = replace(
    TYPESCRIPT,
    name="javascript",
    grammar="javascript",
    queries=("common.scm", "javascript.scm", "jsx.scm"),
    checks_arguments=False,
)

EXTENSIONS = {
    **dict.fromkeys((".ts", ".mts", ".cts"), TYPESCRIPT),
    ".tsx": TSX,
    **dict.fromkeys((".js", ".jsx", ".mjs", ".cjs"), JAVASCRIPT),
}
