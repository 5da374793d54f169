"""The script blocks of Vue and Svelte components."""

from tests.harness.repo import SPEC, blocking, spec

MONEY = """
    export function format(cents: number) { return `${cents}` }
    export class Price {}
"""
CART = """
    <!-- <script>import './unused'</script> -->
    <template>
      <template v-if="open"><price-tag v-focus :cents="format(total)" /></template>
      <p>Unused {{ "</template>" }}</p>
    </template>

    <script lang="ts">
    export const LIMIT = 50
    </script>

    <script setup lang="ts" generic="T extends Array<Item>">
    import PriceTag from './PriceTag.vue'
    import { format } from './money'
    import { vFocus } from './focus'
    import { Item } from './item'
    import { Unused } from './unused'

    const props = defineProps<{ items: T }>()
    const total = <number>count(props.items)

    function count(items: Item[]) {
      return items.length
    }
    </script>

    <style scoped>
    p { color: red }
    </style>
"""
LIST = """
    <script module lang="ts">
      export { row }
    </script>

    <script lang="ts">
      import Row from './Row.svelte'
      import { format } from '$lib/money'
      import { user } from './stores'
      import { fade } from './fade'
      import { Item } from './item'

      let { items }: { items: Item[] } = $props()
      const name = $derived($user.name)
    </script>

    <svelte:head>
    <script>import './unused'</script>
    </svelte:head>

    {#snippet row(item)}<Row transition:fade label="Item {format(item)}" />{/snippet}
"""
PROJECT = {
    "package.json": "{}",
    "src/lib/money.ts": MONEY,
    "src/money.ts": MONEY,
    "src/focus.ts": "export const vFocus = {}\n",
    "src/fade.ts": "export function fade() {}\n",
    "src/stores.ts": "export const user = {}\n",
    "src/item.ts": "export class Item {}\n",
    "src/unused.ts": "export class Unused {}\n",
    "src/Cart.vue": CART,
    "src/PriceTag.vue": "<template><b /></template>\n",
    "src/List.svelte": LIST,
    "src/Row.svelte": "<p>row</p>\n",
    "src/main.ts": """
        import Cart, { LIMIT } from './Cart.vue'
        import List, { row } from './List.svelte'
        console.log(Cart.name, LIMIT, new List({}), row)
    """,
}


def test_imports_are_kept_by_what_the_markup_uses(repo):
    others = {
        "src/Plain.vue": "<script>import { Item } from './item'\nimport './PriceTag'</script>",
        "src/Outside.vue": '<script src="./fade.ts"></script>',
        "src/Old.svelte": '<script context="module">import "./fade"</script><script>f()</script>',
        "src/Coffee.vue": '<script lang="coffee">import "./fade"</script>',
        "src/Torn.vue": "<template>" + '<a b="{{' * 3000,
    }
    records = repo.export(PROJECT | others)
    edges = {(r["from"][4:], r["to"][4:], r["when"]) for r in records if r.get("kind") == "imports"}
    loaded = {
        "Cart.vue": ("PriceTag.vue", "money.ts", "focus.ts"),
        "List.svelte": ("Row.svelte", "lib/money.ts", "stores.ts", "fade.ts"),
        "main.ts": ("Cart.vue", "List.svelte"),
        "Plain.vue": ("item.ts", "PriceTag.vue"),
        "Outside.vue": ("fade.ts",),
        "Old.svelte": ("fade.ts",),
    }
    erased = {("Cart.vue", "item.ts"), ("Cart.vue", "unused.ts"), ("List.svelte", "item.ts")}
    assert edges == {(*edge, "type") for edge in erased} | {
        (source, target, "runtime") for source in loaded for target in loaded[source]
    }
    lines = {r["id"]: r["line"] for r in records if r["type"] == "symbol"}
    assert (lines["src/Cart.vue::LIMIT"], lines["src/Cart.vue::count"]) == (8, 21)
    assert lines["src/List.svelte::name"] == 13


def test_new_components_with_macros_and_runes_are_sound(repo):
    assert repo.audit({"README.md": "Shop\n"}, PROJECT)["findings"] == []


def test_references_calls_and_cycles_are_checked(repo):
    call = "<script setup{}>\nimport {{ fade }} from './fade'\nfade()\n</script>\n"
    base = PROJECT | {"src/Typed.vue": call.format(' lang="ts"'), "src/Loose.vue": call.format("")}
    head = {
        "src/Row.svelte": None,
        "src/fade.ts": ("fade()", "fade(node: Node)"),
        "src/PriceTag.vue": "<script setup>\nimport Cart from './Cart.vue'\n</script>\n",
        "src/main.ts": ("LIMIT }", "LIMIT, invented }"),
        # A component or a directive may be registered globally instead.
        "src/Cart.vue": ("import { vFocus } from './focus'", ""),
    }
    report = repo.audit(base, head)
    errors = (f for f in report["findings"] if f["severity"] != "note")
    assert {(f["rule"], f["path"], f["line"]) for f in errors} == {
        ("broken-call", "src/Typed.vue", 3),
        ("dangling-reference", "src/List.svelte", 6),
        ("dangling-reference", "src/main.ts", 1),
        ("new-cycle", "src/PriceTag.vue", 2),
    }


def test_any_edit_to_markup_or_style_changes_the_file(repo):
    edits = {
        "text.vue": ("Unused {{", "Unused  {{"),
        "style.vue": ("red", "blue"),
        "tag.vue": ("Array<Item>", "Item"),
        "body.vue": ("items.length", "items.length + 1"),
        "comment.vue": ("const total", "// The count.\nconst total"),
        "quotes.vue": ("'./money'", '"./money";'),
    }
    base = dict.fromkeys(edits, CART)
    base["moved.svelte"] = "<script module>\nlet a\n</script>\n<script>\nlet b\n</script>\n"
    edits["moved.svelte"] = ("let a\n</script>\n<script>\n", "</script>\n<script>\nlet a\n")
    report = repo.audit(base, edits)
    found = {(c["path"], c["symbol"], c["change"]) for c in report["changes"]}
    assert {change for change in found if change[2] != "cosmetic"} == {
        ("text.vue", None, "body"),
        ("style.vue", None, "body"),
        ("tag.vue", None, "body"),
        ("body.vue", "count", "body"),
        ("moved.svelte", "a", "moved"),
    }


def test_markup_counts_for_what_follows_on(repo):
    shown = """
        <script setup lang="ts">
        import { Price } from './money'
        function make() { return new Price() }
        </script>
        <template><p>MARKUP</p></template>
    """
    dropped = shown.replace("import { Price } from './money'", "").replace("new Price()", "1")
    base = PROJECT | {
        "src/Kept.vue": shown.replace("MARKUP", "{{ Price.name }}"),
        "src/Freed.vue": shown,
        "src/Greedy.vue": CART,
    }
    head = {
        SPEC: spec("""
            touches:
              - {file: src/Kept.vue, symbols: [make]}
              - {file: src/Freed.vue, symbols: [make]}
              - src/Row.svelte
            creates: [src/Line.svelte]
            breaking_changes:
              renamed_symbols: [{from: format, to: show, file: src/money.ts}]
        """),
        "src/money.ts": ("format", "show"),
        "src/Cart.vue": ("format", "show"),
        "src/Greedy.vue": CART.replace("format(total)", "show(0)").replace("format", "show"),
        "src/Kept.vue": dropped.replace("MARKUP", "{{ Price.name }}"),
        "src/Freed.vue": dropped,
        "src/Row.svelte": None,
        "src/Line.svelte": PROJECT["src/Row.svelte"],
        "src/List.svelte": ("./Row.svelte", "./Line.svelte"),
    }
    assert blocking(repo.audit(base, head)) == [
        ("file-out-of-scope", "src/Greedy.vue"),
        ("symbol-out-of-scope", "src/Kept.vue"),
    ]
