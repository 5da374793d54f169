"""TypeScript and JavaScript, as the TypeScript compiler reads them.

`typescript` must be where Node finds it, as through NODE_PATH. The checkout needs no installing.
"""

from pathlib import Path

from benchmarks.oracles import Truth, output, tracked

_ENDINGS = (".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", "package.json")


def truth(checkout: Path) -> Truth:
    program = Path(__file__).with_name("typescript_oracle.cjs")
    given = "\n".join(tracked(checkout, *_ENDINGS))
    version, *rows = output("node", program, cwd=checkout, given=given).splitlines()
    found = Truth(f"TypeScript {version}", set(), set(), set())
    found.read_rows(rows)
    return found
