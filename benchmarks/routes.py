"""Compares gate's routes with a framework's own list, and prints request edges to be read.

    python -m benchmarks.routes REPOSITORY LIST [--sample N]

LIST has a line "METHOD PATH" for each route; `oracles/route_list.*` write one.
The sample is of gate's edges, for precision; and of lines that look like requests, for recall.
"""

import argparse
import random
import re
from pathlib import Path

from gate.audit.workspace import Workspace
from gate.graph.graph import Graph
from gate.graph.routes.index import Routes

# Owes nothing to gate's tables, and errs towards more.
_LOOKS_LIKE_REQUEST = re.compile(
    r"(?i)\bfetch\(|\$\.(ajax|get|post)|(client\)?|requests|^\s*|\(app\))\.(get|post|put|patch|delete|head)[(<]"
)


def graph_of(repository: str) -> Graph:
    workspace = Workspace(repository)
    return workspace.graph(workspace.repository.current("HEAD"))


def normal(route: str) -> str:
    """With every parameter spelled alike, and no slash at the end."""
    return re.sub(r"\{[^}]*\}|<[^>]*>|:\w+", "{}", route.replace(" *", " /*")).rstrip("/")


def compare(routes: Routes, listed: set[str]) -> None:
    own = (r for r in routes.served if not r.test_file)
    found = {normal(f"{route.method} {route.pattern.written}") for route in own if route.is_read}
    right = len(found & listed)
    print(f"routes: precision {right}/{len(found)}, recall {right}/{len(listed)}")
    for title, lines in (("wrong", found - listed), ("missed", listed - found)):
        print(*(f"  {title}: {line}\n" for line in sorted(lines)), sep="", end="")


def sample(routes: Routes, graph: Graph, size: int) -> None:
    links = [link for path in graph.keys for link in routes.links(path)]
    chosen = random.Random(0)
    print(f"edges: {len(links)}")
    for request, route, handler in chosen.sample(links, min(size, len(links))):
        print(f"  {request.owner.path}:{request.line}  {request}  ->  {route}  {handler.name}")
    joined = {(link.request.owner.path, link.request.line) for link in links}
    places = [
        (path, number, line.strip())
        for path in graph.keys
        for number, line in enumerate(graph.text(path).decode(errors="replace").split("\n"), 1)
        if len(line) < 200 and _LOOKS_LIKE_REQUEST.search(line)
    ]
    print(f"lines like requests: {sum(p[:2] in joined for p in places)}/{len(places)} have an edge")
    for path, number, line in sorted(chosen.sample(places, min(size, len(places)))):
        print(f"  {'edge' if (path, number) in joined else 'NONE'}  {path}:{number}  {line}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository")
    parser.add_argument("list", type=Path)
    parser.add_argument("--sample", type=int, default=0)
    given = parser.parse_args()
    graph = graph_of(given.repository)
    routes = Routes(graph)
    compare(routes, set(map(normal, given.list.read_text().splitlines())))
    sample(routes, graph, given.sample)


if __name__ == "__main__":
    main()
