"""The server. Nothing but the protocol is written to stdout."""

import asyncio
import gc
from concurrent.futures import ThreadPoolExecutor

from mcp import types
from mcp.server import Server
from mcp.server.stdio import stdio_server

from gate.explore.query.catalogue import QUESTIONS
from gate.explore.query.session import Session
from gate.explore.server.tools import Tool, refusal
from gate.support.text import did_you_mean
from gate.support.version import VERSION

_INSTRUCTIONS = (
    "gate answers from a symbol graph of the files as they are now. Find a symbol's id with "
    "`search`; ask `callers` or `impact` before you change it. After editing, call `check` for "
    "scope creep, broken references and new cycles, and `change_impact` for the tests to run. "
    "`resolved` edges follow the language's rules; `guessed` ones go by name, and may be wrong."
)


def serve(session: Session) -> None:
    # One thread, since the cache's connection belongs to one. The protocol goes on meanwhile.
    with ThreadPoolExecutor(1) as worker:
        try:
            asyncio.run(_run(session, worker))
        finally:
            worker.submit(session.forget)


async def _run(session: Session, worker: ThreadPoolExecutor) -> None:
    tools = {question.tool: Tool(question) for question in QUESTIONS}

    gc.freeze()  # the SDK need not be gone through after each edit

    async def list_tools(*_: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[tool.described() for tool in tools.values()])

    async def call_tool(_: object, request: types.CallToolRequestParams) -> types.CallToolResult:
        if request.name not in tools:
            hint = did_you_mean(request.name, tools) or "list the tools"
            return refusal(f"there is no tool `{request.name}`; {hint}")
        call = worker.submit(tools[request.name].call, session, request.arguments or {})
        return await asyncio.wrap_future(call)

    server: Server[object] = Server(
        "gate",
        version=VERSION,
        instructions=_INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())
