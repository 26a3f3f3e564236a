"""The web demo: drop a file or paste text, and read the report."""

import atexit
import base64
import os
import shutil
import signal
import sys
import tempfile
import threading
from html import escape
from itertools import islice
from pathlib import Path
from typing import Any

import gradio as gr

from ..errors import InputError
from ..readers.containers import files_in
from ..readers.limits import MAX_FILE_BYTES
from ..summarizer import configuration_memsum
from ..text.escaping import printable
from .inputs import Inputs
from .items import Item
from .task import Task
from .views import report
from .views.entries import joined
from .views.wording import FOCI

_LENGTHS = [("The model’s choice", 0), *((f"{count} sentences", count) for count in (3, 5, 10, 20))]
_KEEP_UPLOADS_SECONDS = 3600
_MOST_DOCUMENTS = 20
_CSS = """
#report iframe { width: 100%; height: 88vh; border: 1px solid var(--border-color-primary); border-radius: 8px; }
#report .download { display: block; margin-bottom: 0.5rem; text-align: right; }
#report [role=alert] { padding: 0.8rem 1rem; border-left: 4px solid #a23b2e; background: var(--block-background-fill); }
"""


def build_demo(model: str | None = None) -> gr.Blocks:
    default = Task("summarize", "html", model)
    default.load()
    foci = [(FOCI[key], key) for key in configuration_memsum.FOCI]

    def summarize(path: str | None, text: str, focus: str, length: int) -> tuple[str, Any]:
        """Pasted text displaces the file, as a new file does the text, so it is plain which one was summarized."""
        if text and text.strip():
            items, path = [Item("Pasted text", text)], None
        elif path:
            name = Path(path).name
            with Path(path).open("rb") as upload:
                items = list(islice(Inputs([name]).items_of(files_in(name, upload)), _MOST_DOCUMENTS + 1))
        else:
            return _alert("Drop a file or paste an opinion first."), None
        if not 0 < len(items) <= _MOST_DOCUMENTS:
            return _alert(f"The demo takes 1 to {_MOST_DOCUMENTS} documents; for more, run memsum summarize."), None
        task = Task("summarize", "html", model, {"focus": focus, "num_sentences": length or None})
        entry = joined(items[0], task(items))
        shown = "".join(map(_alert, entry.messages if entry.failures or not entry.text else []))
        shown += _framed(entry.preamble, entry.text) if entry.text else ""
        return shown, gr.skip() if path else None

    forget = (_KEEP_UPLOADS_SECONDS, _KEEP_UPLOADS_SECONDS)
    with gr.Blocks(title="memsum", analytics_enabled=False, delete_cache=forget, fill_width=True) as demo:
        gr.Markdown("# memsum\nThe sentences that matter in a court opinion, verbatim and with their pages.")
        with gr.Row(equal_height=True):
            file = gr.File(label="A PDF, HTML, Word, RTF, JSON or text file", height=200, elem_id="file")
            text = gr.Textbox(label="Or paste an opinion", lines=6, max_lines=6)
            with gr.Column():
                focus = gr.Radio(foci, value=default.focus, label="Focus")
                length = gr.Dropdown(_LENGTHS, value=0, label="Length of each opinion’s summary", filterable=False)
                button = gr.Button("Summarize", variant="primary")
        result = gr.HTML(elem_id="report", padding=False)

        wiring = {"fn": summarize, "inputs": [file, text, focus, length], "outputs": [result, file]}
        button.click(**wiring, api_name="summarize")
        file.upload(lambda: "", None, text, api_visibility="private").then(**wiring, api_visibility="private")
    return demo


def serve(model: str | None = None, host: str = "127.0.0.1", port: int | None = None, **options: Any) -> gr.Blocks:
    """`options` go to Gradio's `launch`."""
    # Named fonts are the system's, where Gradio's themes would fetch theirs from Google.
    theme = gr.themes.Base(
        primary_hue="blue", neutral_hue="stone", font=["system-ui", "sans-serif"], font_mono=["monospace"]
    )
    _keep_uploads_until_exit()
    demo = build_demo(model)
    try:
        demo.launch(
            server_name=host,
            server_port=port,
            share=False,
            ssr_mode=False,
            enable_monitoring=False,
            max_file_size=MAX_FILE_BYTES,
            footer_links=[],
            theme=theme,
            css=_CSS,
            **options,
        )
    except OSError as error:
        raise InputError(f"cannot listen on port {port or 7860}; choose another with --port") from error
    return demo


def _keep_uploads_until_exit() -> None:
    """In a folder of our own, since Gradio deletes them only if its server has time to shut down."""
    if parent := os.environ.get("GRADIO_TEMP_DIR") or None:
        Path(parent).mkdir(parents=True, exist_ok=True)
    uploads = os.environ["GRADIO_TEMP_DIR"] = tempfile.mkdtemp(prefix="memsum-", dir=parent)
    atexit.register(shutil.rmtree, uploads, ignore_errors=True)
    if threading.current_thread() is threading.main_thread():
        for ending in (getattr(signal, name, None) for name in ("SIGTERM", "SIGHUP", "SIGBREAK")):
            if ending and signal.getsignal(ending) == signal.SIG_DFL:  # Not if nohup or the caller has taken it.
                signal.signal(ending, lambda number, _: sys.exit(128 + number))


def _alert(message: str) -> str:
    return f'<p role="alert">{escape(printable(message))}</p>'


def _framed(head: str, article: str) -> str:
    address = f"data:text/html;base64,{base64.b64encode((head + article).encode()).decode()}"
    page = report.head("Report", in_frame=True) + article
    return (
        f'<a class="download" download="memsum-report.html" href="{address}">Save this report</a>'
        f'<iframe title="Report" sandbox srcdoc="{escape(page)}"></iframe>'
    )
