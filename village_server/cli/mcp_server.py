"""`village mcp`: the desk's routes as tools. The key stays in this process, unseen by any model."""

import inspect
import json
from typing import Any

import anyio
from mcp import types
from mcp.server import Server
from mcp.server.stdio import stdio_server

from village_server.cli.agents.desk import ask_desk
from village_server.cli.client import CallError, RefusedError
from village_server.desk.agents.actions import action_classes
from village_server.desk.agents.operations import OPERATIONS, Operation, PostPlan
from village_server.vocabulary import CaseRole


def _tool(operation: type[Operation]) -> types.Tool:
    schema = operation.model_json_schema()
    del schema["description"]
    description = " ".join((inspect.getdoc(operation) or "").split())
    if operation is PostPlan:
        for action, known in action_classes().items():
            description += f"\nAction `{action}` ({known.risk} risk) {known.means}."
    return types.Tool(name=operation.name, description=description, input_schema=schema)


def _result(text: str, is_error: bool = False) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=text)], is_error=is_error)


def desk_server(role: CaseRole, key: str | None) -> Server[Any]:
    tools = {o.name: _tool(o) for o in OPERATIONS if o.is_tool and role in o.roles}

    async def list_tools(context: Any, params: Any) -> types.ListToolsResult:
        return types.ListToolsResult(tools=list(tools.values()))

    async def call_tool(context: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
        if params.name not in tools:
            return _result(f"The {role}'s tools are: {', '.join(tools)}.", is_error=True)
        try:
            reply = await anyio.to_thread.run_sync(ask_desk, params.name, params.arguments, key)
        except RefusedError as error:
            # An answer, and no error: after three errors Hermes stops calling the server.
            reply = {"refused": str(error)}
        except CallError as error:
            return _result(str(error), is_error=True)
        return _result(json.dumps(reply, ensure_ascii=False))

    return Server("village", on_list_tools=list_tools, on_call_tool=call_tool)


def serve_tools(key: str | None) -> None:
    # The village says which role the key has, so that the two cannot disagree.
    server = desk_server(ask_desk("gate", key=key)["role"], key)

    async def serve() -> None:
        async with stdio_server() as (reader, writer):
            await server.run(reader, writer, server.create_initialization_options())

    anyio.run(serve)
