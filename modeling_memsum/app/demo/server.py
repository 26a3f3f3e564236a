"""One server for the page, the endpoints and the tools."""

import gradio as gr
from fastapi import Depends

from ...errors import InputError
from ...readers.limits import MAX_FILE_BYTES
from . import page, uploads
from .guard import Guard
from .protocols import MCP_PATH, add_endpoints, app_settings
from .tools import tools


def serve(model: str | None = None, host: str = "127.0.0.1", port: int | None = None, block: bool = True) -> gr.Blocks:
    """Runs until it is stopped or, without `block`, returns while it runs."""
    guard, offered = Guard(uploads.folder_until_exit()), tools(model)
    forget = (uploads.KEEP_SECONDS, uploads.KEEP_SECONDS)
    with gr.Blocks(title="memsum", analytics_enabled=False, delete_cache=forget, fill_width=True) as demo:
        page.add_page(model)
        add_endpoints(offered)
    try:
        demo.launch(
            server_name=host,
            server_port=port,
            share=False,
            ssr_mode=False,
            mcp_server=False,
            enable_monitoring=False,
            run_history=False,  # It would keep each opinion in the browser.
            max_file_size=MAX_FILE_BYTES,
            app_kwargs={"dependencies": [Depends(guard)], **app_settings(offered, host)},
            prevent_thread_lock=True,
            quiet=True,
            **page.appearance(),
        )
    except OSError as error:
        raise InputError(f"cannot listen on port {port or 7860}; choose another with --port") from error
    address = demo.local_url.rstrip("/")
    print(f"Running on {address}, with MCP tools at {address}{MCP_PATH}/", flush=True)
    if block:
        demo.block_thread()
    return demo
