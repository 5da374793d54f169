"""`gate serve`, driven by the SDK's own client."""

import asyncio
import json
import subprocess

import pytest
from mcp import Client, StdioServerParameters

from gate.explore.server import tools
from tests.explore.shop import CHECKOUT, RATE, SHOP, TOTAL, ids
from tests.harness.repo import ENVIRONMENT, GATE, ROOT, SPEC, Repo, spec

pytestmark = pytest.mark.thorough

TAX = "shop/core/tax.py"
MORE = {
    "one.py": "import two\n",
    "two.py": "import one\n",
    "main.tf": 'variable "region" {}\noutput "place" { value = var.region }\n',
    "gate.toml": 'related = ["../other"]\n[[label]]\nname = "route"\ndecorator = "route"\n',
    SPEC: spec("touches: [shop/cli.py]"),
}
# Each tool, its arguments, and something that its answer must hold.
CALLS = {
    "search": ({"words": "tax rate"}, RATE),
    "symbol": ({"symbol": "total"}, "def total(self)"),
    "outline": ({"path": TAX}, "def spare()"),
    "callers": ({"symbol": "total"}, CHECKOUT),
    "callees": ({"symbol": "total"}, RATE),
    "neighbors": ({"symbol": "total"}, "preview"),
    "chain": ({"start": "run", "end": RATE}, TOTAL),
    "impact": ({"symbol": RATE, "depth": 2}, CHECKOUT),
    "imports": ({"path": "shop/core/cart.py"}, TAX),
    "imported_by": ({"path": TAX}, "shop/core/cart.py"),
    "dependencies": ({"path": "shop/cli.py"}, TAX),
    "dependents": ({"path": TAX}, "shop/cli.py"),
    "cycles": ({}, "import two"),
    "files": ({"language": "python"}, TAX),
    "recent": ({}, TAX),
    "unreferenced": ({}, "_forgotten"),
    "api_surface": ({"path": "shop/core"}, "GiftCart"),
    "centrality": ({"by": "in-degree"}, CHECKOUT),
    "change_class": ({"path": TAX}, "structural"),
    "changed_since": ({"revision": "HEAD"}, TOTAL),
    "change_impact": ({"runner": "pytest"}, "test_checkout"),
    "project_map": ({"format": "mermaid"}, "shop/web"),
    "status": ({}, SPEC),
    "check": ({"specs": [SPEC]}, "file-out-of-scope"),
    "verify_spec": ({"spec": SPEC}, "held"),
    "scratchpad_append": ({"text": "Rates are rounded", "symbols": ["total"]}, TOTAL),
    "scratchpad_read": ({"symbol": "Cart"}, "Rates are rounded"),
    "co_changed": ({"target": TAX}, "shop/cli.py"),
    "owners": ({"target": TAX}, "test@example.com"),
    "why": ({"subject": RATE}, "Step"),
    "history": ({"words": "rounded"}, "note:1"),
    "profile": ({}, "commits"),
    "consumers": ({"symbol": RATE}, "user.py"),
    "providers": ({}, "flask"),
    "resources": ({}, "var.region"),
    "labels": ({"label": "route"}, "home"),
}


def connected(repo, work, **options):
    async def run():
        server = StdioServerParameters(
            command=str(GATE), args=["serve", str(repo.path)], env=ENVIRONMENT
        )
        async with Client(server, **options) as client:
            await work(client)

    asyncio.run(run())


@pytest.mark.parametrize(
    ("mode", "revision"),
    [pytest.param("auto", "2026-07-28", marks=pytest.mark.measured), ("legacy", "2025-11-25")],
)
def test_every_tool(repo, mode, revision):
    other = Repo.create(repo.path.parent / "other")
    other.commit({"user.py": "from shop.core.tax import tax_rate\n"})
    repo.commit(SHOP | MORE)
    for mark in "abc":
        repo.commit(
            {TAX: ("def spare", f"# {mark}\ndef spare"), "shop/cli.py": ("def ", f"# {mark}\ndef ")}
        )
    repo.write({TAX: ("0.2", "0.3")})

    async def work(client):
        assert client.protocol_version == revision
        listed = (await client.list_tools()).tools
        assert sorted(tool.name for tool in listed) == sorted(CALLS)
        assert [t.name for t in listed if not t.annotations.read_only_hint] == ["scratchpad_append"]
        assert [t.name for t in listed if " Use " not in t.description or not t.output_schema] == []
        for name, (arguments, expected) in CALLS.items():
            result = await client.call_tool(name, arguments)  # it checks the output's schema
            assert not result.is_error, (name, result.content)
            assert expected in json.dumps(result.structured_content), name
            assert expected in result.content[0].text, name

    connected(repo, work, mode=mode)


@pytest.mark.measured
def test_answers_follow_the_files_and_bad_input_stops_nothing(repo):
    repo.commit(SHOP)
    refused = [
        ("outline", {"path": "../../etc/passwd"}, "outside the repository"),
        ("check", {"specs": [str(repo.path.parent)]}, "outside the repository"),
        ("changed_since", {"revision": "--output=written"}, "unknown revision"),
        ("check", {"since": "--output=written"}, "unknown revision"),
        ("impact", {"symbol": "total", "depth": 10**9}, "less than or equal to 100"),
        ("callers", {"symbol": "a\0b"}, "NUL"),
        ("callers", {"symbol": "discount"}, "shop/core/cart.py::GiftCart.discount"),
        ("callers", {"symbl": "total"}, "did you mean `symbol`?"),
        ("caller", {}, "did you mean `callers`"),
    ]

    async def work(client):
        async def callers():
            result = await client.call_tool("callers", {"symbol": "total"})
            return ids(result.structured_content["resolved"])

        assert await callers() == [CHECKOUT]
        for name, arguments, words in refused:
            result = await client.call_tool(name, arguments)
            assert result.is_error and words in result.content[0].text, result.content
        repo.write({"fresh/one.py": ""})
        assert [await callers(), await callers()] == [[CHECKOUT]] * 2
        repo.write({"fresh/new.py": "from shop.core.cart import Cart\nCart().total()\n"})
        assert await callers() == ["fresh/new.py", CHECKOUT]
        repo.write({"fresh/new.py": ("total", "other")})  # the same size, and time
        assert await callers() == [CHECKOUT]
        head = repo.commit()
        assert (await client.call_tool("status", {})).structured_content["head"] == head
        repo.write({".git/info/exclude": ".ignore\n", ".ignore": "views.py\n"})
        assert await callers() == []

    connected(repo, work)
    assert not (repo.path / "written").exists()


def test_a_client_of_the_first_revision_connects(repo):
    repo.commit(SHOP)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([GATE, "serve"], cwd=repo.path, env=ENVIRONMENT, **pipes) as server:

        def send(method, **rest):
            print(
                json.dumps({"jsonrpc": "2.0", "method": method, **rest}),
                file=server.stdin,
                flush=True,
            )
            return json.loads(server.stdout.readline())["result"] if "id" in rest else None

        client = {"capabilities": {}, "clientInfo": {"name": "old", "version": "1"}}
        hello = send("initialize", id=1, params={"protocolVersion": "2024-11-05", **client})
        assert hello["protocolVersion"] == "2024-11-05"
        send("notifications/initialized")
        result = send(
            "tools/call", id=2, params={"name": "callers", "arguments": {"symbol": "total"}}
        )
        assert CHECKOUT in result["content"][0]["text"]
    assert server.returncode == 0


def test_the_shipped_schemas_are_the_tools_own():
    def fields(schema, place=()):
        for key, value in schema.items() if isinstance(schema, dict) else ():
            yield from [(*place, key)] if place[-1:] == ("properties",) else []
            yield from fields(value, (*place, key))

    stored, made = (
        {field for tool in json.loads(text) for field in fields(tool, (tool["name"],))}
        for text in ((ROOT / "gate/schemas/tools.json").read_text(), tools.shipped())
    )
    assert stored - made == set(), "a tool or a field that programs may rely on has gone"
    assert made - stored == set(), "run `make docs`"
