"""Serves the MCP tools on stdio."""

import asyncio
import logging
from importlib.metadata import version
from inspect import getdoc
from typing import Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, InputRequiredResult, ToolAnnotations
from pydantic import ValidationError

from gridweave.agent.mcp_tools import Tools
from gridweave.errors import GridweaveError, describe_invalid
from gridweave.wiring import Gridweave

_INSTRUCTIONS = (
    "After writing or changing a React component, call check_component with its path: it runs the code in a real "
    "browser, and returns its errors and a screenshot. Fix the errors and check again until it passes. Before you "
    "finish, call check_changes, which tells whether your edits broke anything else."
)
# These show their model the structured content alone, in place of the text and the screenshot.
_CLIENTS_THAT_DROP_CONTENT = ("claude-code", "codex-mcp-client")
_HANDSHAKE_SECONDS = 0.1

logger = logging.getLogger(__name__)


async def serve(app: Gridweave) -> None:
    """Until the client closes stdin."""
    tools = Tools(app)
    server = _Server("gridweave", instructions=_INSTRUCTIONS, version=version("gridweave"), log_level="WARNING")
    local = ToolAnnotations(read_only_hint=True, open_world_hint=False)
    calls_a_model = ToolAnnotations(read_only_hint=False, destructive_hint=False)
    for tool, hints in (
        (tools.check_component, local),
        (tools.check_changes, local),
        (tools.generate_component, calls_a_model),
        (tools.search_failures, local),
    ):
        # An output schema would oblige it to send structured content to every client.
        server.add_tool(tool, description=getdoc(tool), annotations=hints, structured_output=False)
    warming = asyncio.create_task(_warm(tools))
    try:
        await server.run_stdio_async()
    finally:
        warming.cancel()
        await asyncio.wait([warming])


async def _warm(tools: Tools) -> None:
    await asyncio.sleep(_HANDSHAKE_SECONDS)  # which the checker's imports would hold up
    try:
        await tools.warm()
    except GridweaveError as error:
        logger.error("Checks cannot run: %s", error)


class _Server(MCPServer[None]):
    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[None, Any] | None = None
    ) -> CallToolResult | InputRequiredResult:
        await self._refuse_unknown(name, arguments)
        try:
            result = await super().call_tool(name, arguments, context)
        except ToolError as error:
            # The SDK would hide the message of the first kind, and print the second at length.
            if isinstance(error.__cause__, GridweaveError | OSError):
                raise ToolError(str(error.__cause__)) from None
            if isinstance(error.__cause__, ValidationError):
                raise ToolError(describe_invalid(error.__cause__)) from None
            raise
        client = context and context.session.client_params
        if isinstance(result, CallToolResult) and client and client.client_info.name in _CLIENTS_THAT_DROP_CONTENT:
            return CallToolResult(content=result.content)
        return result

    async def _refuse_unknown(self, name: str, arguments: dict[str, Any]) -> None:
        """The SDK ignores them, so that steps under a wrong name would seem to have passed."""
        for tool in await self.list_tools():
            known = tool.input_schema["properties"]
            if tool.name == name and (unknown := [each for each in arguments if each not in known]):
                raise ToolError(f"{name} has no argument {unknown[0]!r}. It takes {', '.join(known)}.")
