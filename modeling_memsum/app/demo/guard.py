"""Keeps callers to text and to their own uploads.

Left alone, Gradio downloads the URL of any argument that has the shape of a file, before our code sees it, and its
`file=` route relays any public address.
"""

import json
import re
from pathlib import Path
from typing import Any

from fastapi import HTTPException
from gradio_client.utils import is_file_obj, traverse
from starlette.requests import Request

_API_ROUTE = re.compile(r"/gradio_api/([^/]*)")
_OPEN_ROUTES = {
    *("info", "openapi.json", "app_id", "startup-events", "heartbeat"),
    *("queue", "call", "run", "api", "cancel", "reset", "upload", "upload_progress"),
}
NO_FILES = "This server opens no file or URL: send the opinion's text."


class Guard:
    """A dependency of every route."""

    def __init__(self, uploads: Path) -> None:
        self.uploads = uploads

    async def __call__(self, request: Request) -> None:
        route = _API_ROUTE.search(request.scope["path"])
        if route and route[1] not in _OPEN_ROUTES:
            raise HTTPException(403, NO_FILES)
        if route and route[1] != "upload" and (body := await request.body()):
            try:
                traverse(json.loads(body), self._require_upload, is_file_obj)
            except (ValueError, RecursionError):
                raise HTTPException(400, "The request is not JSON.") from None

    def _require_upload(self, file: dict[str, Any]) -> None:
        path = Path(file["path"])
        if not path.is_relative_to(self.uploads) or ".." in path.parts:
            raise HTTPException(403, NO_FILES)
