"""Time `query callers` on Django: as a command beside lint-imports, and in the running server.

    python -m benchmarks.queries DJANGO [--symbols 30]

The symbols are a seeded sample of the functions and methods in `django/` that something calls.
"""

import argparse
import asyncio
import random
import statistics
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from mcp import Client, StdioServerParameters

from benchmarks import workloads
from benchmarks.checkout import cloned
from benchmarks.speed import lint
from benchmarks.timing import ENVIRONMENT, cost_of
from gate.explore.query.session import Session
from gate.model import SymbolId, symbol_id
from gate.syntax import facts

_GATE = Path(sys.executable).parent / "gate"


def sample(folder: str, count: int) -> list[str]:
    with Session(folder) as session, session.now() as code:
        files = code.under("django/**/*.py")
        code.graph.load(files)
        nodes = [
            SymbolId(path, name)
            for path in files
            for name, (symbol, *_) in code.graph.facts(path).named.items()
            if symbol.kind in facts.CALLABLE_KINDS and not symbol.flags & facts.LOCAL
        ]
        random.Random(0).shuffle(nodes)
        chosen: list[str] = []
        while len(chosen) < count:
            node = nodes.pop()
            if any(link.kind == "calls" for link in code.edges.into([node])[node]):
                chosen.append(symbol_id(*node))
        return chosen


def show(work: str, seconds: Sequence[float]) -> None:
    middle, most = statistics.median(seconds), max(seconds)
    print(f"| {work} | {middle * 1000:,.0f} ms | {most * 1000:,.0f} ms |", flush=True)


async def in_server(folder: str, symbols: list[str]) -> None:
    server = StdioServerParameters(command=str(_GATE), args=["serve", folder], env=ENVIRONMENT)
    async with Client(server) as client:

        async def timed(symbol: str) -> float:
            start = time.perf_counter()
            result = await client.call_tool("callers", {"symbol": symbol})
            assert not result.is_error, result.content
            return time.perf_counter() - start

        await timed("django/utils/text.py::slugify")
        show("Server, each symbol's first time", [await timed(symbol) for symbol in symbols])
        show("Server, asked again", [await timed(symbol) for symbol in symbols])
        after_edits = []
        for number, symbol in enumerate(symbols):
            with Path(folder, "django/utils/text.py").open("a") as file:
                file.write(f"edit_{number} = 1\n")
            after_edits.append(await timed(symbol))
        show("Server, first answer after an edit", after_edits)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("django")
    parser.add_argument("--symbols", type=int, default=30)
    options = parser.parse_args()
    with cloned(options.django) as clone:
        workloads.settle(clone)
        cost_of((_GATE, "index"), clone.folder)
        symbols = sample(clone.folder, options.symbols)
        commands = [(_GATE, "query", "callers", symbol) for symbol in (symbols[0], *symbols)]
        turns = [(cost_of(argv, clone.folder), lint(clone)) for argv in commands][1:]
        ours, theirs = ([turn[side].elapsed for turn in turns] for side in (0, 1))
        print("| | Median | Slowest |\n|---|---|---|")
        show("`gate query callers`", ours)
        show("`lint-imports`", theirs)
        asyncio.run(in_server(clone.folder, symbols))
        ratio = statistics.median(ours) / statistics.median(theirs)
        print(f"\nThe command takes {ratio:.2f} times as long as lint-imports.")


if __name__ == "__main__":
    main()
