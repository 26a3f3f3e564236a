"""Offers the tools to `gradio_client`, MCP clients and plain HTTP, with an error as each protocol's own."""

import asyncio
from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import Any

import gradio as gr
from mcp.server.fastmcp import FastMCP
from mcp.types import ToolAnnotations
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from ...errors import InputError
from ...readers.limits import MAX_CHARACTERS
from .tools import Tool

MCP_PATH = "/gradio_api/mcp"
_BYTES_A_CHARACTER = 6
"""As JSON escapes it."""


def add_endpoints(tools: list[Tool]) -> None:
    """To the `Blocks` that are being built."""
    for tool in tools:
        gr.api(_with_gradio_errors(tool), api_name=tool.__name__)


def app_settings(tools: list[Tool], host: str) -> dict[str, Any]:
    """The routes to add to Gradio's app. Its own MCP server would give a result as Python's repr, which is not JSON."""
    server = FastMCP(
        "memsum",
        host=host,  # On loopback, this refuses a web page that has had its own name point here.
        stateless_http=True,
        json_response=True,
        max_request_body_size=_BYTES_A_CHARACTER * MAX_CHARACTERS,
        log_level="WARNING",
    )
    for tool in tools:
        server.add_tool(_in_a_thread(tool), annotations=ToolAnnotations(readOnlyHint=True, openWorldHint=False))
    app = server.streamable_http_app()
    (route,) = (route for route in app.routes if isinstance(route, Route))
    routes = [Route(path, route.endpoint, methods=["POST"]) for path in (MCP_PATH, f"{MCP_PATH}/")]
    return {"routes": [*routes, *map(_plain_route, tools)], "lifespan": app.router.lifespan_context}


def _plain_route(tool: Tool) -> Route:
    async def answer(request: Request) -> JSONResponse:
        try:
            arguments = await request.json()
            signature(tool).bind(**arguments)
        except (TypeError, ValueError, RecursionError):
            text, *options = signature(tool).parameters
            wanted = f'Send a JSON object with "{text}"' + (f", and any of {', '.join(options)}." if options else ".")
            return JSONResponse({"error": wanted}, 400)
        try:
            return JSONResponse(await _in_a_thread(tool)(**arguments))
        except InputError as error:
            return JSONResponse({"error": str(error)}, 400)

    return Route(f"/{tool.__name__}", answer, methods=["POST"])


def _with_gradio_errors(tool: Tool) -> Tool:
    @wraps(tool)
    def call(*args: Any) -> dict[str, Any]:
        try:
            return tool(*args)
        except InputError as error:
            raise gr.Error(str(error), print_exception=False) from None

    return call


def _in_a_thread(tool: Tool) -> Callable[..., Any]:
    @wraps(tool)
    async def call(**arguments: Any) -> dict[str, Any]:
        return await asyncio.to_thread(tool, **arguments)

    return call
