"""A small project in every language, and a formatter with no taste."""

import json
import re
from itertools import pairwise
from textwrap import dedent

from gate.syntax import trees
from gate.syntax.registry import language_for
from tests.harness.mutation import LANGUAGES
from tests.harness.repo import FIXTURE
from tests.languages.components.test_components import CART, LIST, MONEY
from tests.languages.outlined.test_outlined import SAMPLES


def from_fixture(*endings):
    root = FIXTURE / "project"
    files = (path for path in sorted(root.rglob("*")) if path.suffix in endings)
    return {path.relative_to(root).as_posix(): path.read_text("utf-8") for path in files}


CELL = {"cell_type": "code", "source": ["from shop.tax import rate\n", "rate('DE')"]}
NOTEBOOK = {"cells": [CELL], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
PROJECTS = {name: language["project"] for name, language in LANGUAGES.items()} | {
    "python": from_fixture(".py") | {"rates.ipynb": json.dumps(NOTEBOOK, indent=1)},
    "typescript": from_fixture(".ts", ".json"),
    "javascript": {
        "tax.cjs": "function rate(region) {\n  return 1\n}\n\nmodule.exports = { rate }\n",
        "index.cjs": "module.exports = { ...require('./tax.cjs'), cart: require('./cart.js') }\n",
        "cart.js": (
            "const { rate } = require('./tax.cjs')\n\nexports.Cart = class Cart {\n"
            "  total(region) {\n    return rate(region, 'net')\n  }\n}\n"
        ),
        "view.jsx": (
            "import { Cart } from './cart.js'\n\nexport default function View({ region }) {\n"
            "  return <p>Total: {new Cart().total(region)}</p>\n}\n"
        ),
        "page.tsx": "import View from './view'\n\nexport const page = <View region={1} />\n",
    },
    "components": {
        "Cart.vue": dedent(CART),
        "PriceTag.vue": "<template><b /></template>\n",
        "List.svelte": dedent(LIST).replace("$lib/", "./"),
        "index.astro": "---\nimport { vFocus } from './focus'\nconst a = vFocus\n---\n<p>{a}</p>\n",
        "Row.svelte": "<li />\n",
        "money.ts": dedent(MONEY),
        "item.ts": "export interface Item {}\n",
        "focus.ts": "export const vFocus = {}\n",
        "main.ts": "import Cart, { LIMIT } from './Cart.vue'\nimport List from './List.svelte'\n",
    },
    "outlined": {name: data.decode() for name, data in SAMPLES.items()},
}

# Within these, spaces and line ends mean something.
_VERBATIM = re.compile("string|heredoc|nowdoc|comment|preproc|text|template|jsx|char|quoted|sigil")


def _leaves(node):
    if node.child_count and not _VERBATIM.search(node.type):
        for child in node.children:
            yield from _leaves(child)
    elif node.end_byte > node.start_byte and node.text.strip():
        yield node


def reformatted(path, text, chance):
    """Spaces, blank lines, comments and line breaks between tokens, and how the file is saved."""
    language, source = language_for(path), text.encode()
    if language is None:
        return source
    if language.name == "notebook":
        return json.dumps(json.loads(text), indent=chance.randint(2, 4)).encode()
    is_resolved = language.resolution != "none"
    comment = b"# a note" if language.family == "python" else b"// a note"
    if not is_resolved:
        comment = re.search(rb"(?m)^[ \t]*(.*a remark.*)", source)[1]
    pieces, done = [], 0
    for left, right in pairwise(_leaves(trees.parse(language, source).root)):
        gap = source[left.end_byte : right.start_byte]
        is_touchy = any(
            re.search("comment|preproc|text|heredoc", node.type) for node in (left, right)
        )
        if gap.strip() or is_touchy or chance.random() < 0.6:
            continue
        if b"\n" in gap:
            indent = gap.rpartition(b"\n")[2]
            gap = chance.choice([b"  ", b"\n", b"\n" + indent + comment]) + gap
        elif is_resolved and left.type == "(":
            gap = b"\n        "
        elif gap and is_resolved:
            gap += b" "
        pieces += [source[done : left.end_byte], gap]
        done = right.start_byte
    source = b"".join([*pieces, source[done:]])
    source = source.replace(b"\n", chance.choice([b"\n", b"\r\n"]))
    return source.decode().encode(chance.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16"]))
