"""The page's controls, and what they set going."""

import json
from importlib.resources import files
from pathlib import Path
from typing import Any

import gradio as gr

from ...errors import InputError
from ...readers.limits import MAX_FILE_BYTES
from ..items import Item
from ..task import Task
from ..views.wording import FOCI
from . import results, uploads

_ASSETS = files(__package__)
_SOURCES = [("Files", "files"), ("Pasted text", "text"), ("An example", "example")]
_LENGTHS = [("The model’s choice", 0), *((f"{count} sentences", count) for count in (3, 5, 10, 20))]
_FOCI_GIVE = {
    "brief": "the holding, then the facts, question and reasons",
    "overview": "the case as a syllabus would tell it",
    "key-passages": "the points of law that later courts quote",
}


def appearance() -> dict[str, Any]:
    """Options for `launch`. The fonts are the system's, where Gradio's themes would fetch theirs from Google."""
    fonts = {"font": ["system-ui", "sans-serif"], "font_mono": ["monospace"]}
    limit = json.dumps({"files": uploads.MAX_DOCUMENTS, "bytes": MAX_FILE_BYTES, "message": uploads.TOO_MUCH})
    return {
        "theme": gr.themes.Base(primary_hue="blue", neutral_hue="stone", **fonts),
        "css": _asset("page.css"),
        "head": f"<script>const LIMIT = {limit};\n{_asset('drops.js')}{_asset('page.js')}</script>",
        "footer_links": [],
    }


def add_page(model: str | None) -> None:
    """To the `Blocks` that are being built. `source` says which input is read, so that neither erases the other."""
    pipeline = Task("summarize", "html", model).pipeline
    foci = [key for key in FOCI if key != "brief" or pipeline.has_briefer]

    gr.Markdown("# memsum\nWhat a court held and why, in its own sentences, ready to cite.")
    with gr.Row(elem_id="controls"):
        with gr.Column():
            source = gr.Radio(_SOURCES, value="files", label="Read", elem_id="source")
            with gr.Column(elem_id="files"):
                chosen = gr.UploadButton("Choose files", file_count="multiple", size="md")
                gr.Markdown(
                    f"Or drop them anywhere: PDF, Word, HTML, RTF, JSON, text, zip or e-mail. Up to {uploads.LIMITS}."
                )
            text = gr.Textbox(label="The opinion", lines=4, max_lines=4, elem_id="text")
            gr.Markdown("A fictional appeal over a city’s camera drone, with a dissent.", elem_id="example")
        focus = gr.Radio(
            [(f"{FOCI[key]}: {_FOCI_GIVE[key]}", key) for key in foci],
            value=pipeline.focus,
            label="Focus",
            elem_id="focus",
            min_width=320,
        )
        with gr.Column():
            about = gr.Textbox(label="Or ask about a subject", placeholder="qualified immunity", max_lines=1)
            length = gr.Dropdown(_LENGTHS, value=0, label="Length, for each opinion", filterable=False)
            button = gr.Button("Summarize", variant="primary", elem_id="run")
    gr.HTML('<p id="refusal" role="alert"></p>', elem_id="notice")
    result = gr.HTML(elem_id="report")

    def show(
        source: str,
        paths: list[str] | None,
        text: str | None,
        focus: str,
        about: str | None,
        length: int,
        event: gr.EventData,
    ) -> str:
        options = {"focus": focus, "about": (about or "").strip() or None, "num_sentences": length or None}
        try:
            if items := _documents(source, paths or [], text or ""):
                return results.shown(*Task("summarize", "html", model, options).outputs(items, "html", "csv"))
        except InputError as error:
            return results.alert(str(error))
        return (
            results.alert("Choose a file or paste an opinion first, or try the example.")
            if event.target is button
            else ""
        )

    # One listener, which runs once more if it was called while busy, so the result always ends as the controls stand.
    gr.on(
        [button.click, source.change, focus.change, length.change, about.submit],
        show,
        [source, chosen, text, focus, about, length],
        result,
        show_progress="minimal",
        trigger_mode="always_last",
        api_visibility="private",
    ).then(None, js="() => showResult()")
    chosen.upload(None, js="() => readFiles()")


def _documents(source: str, paths: list[str], text: str) -> list[Item]:
    if source == "example":
        return [Item("Fictional example", _asset("example.txt"))]
    if source == "text":
        return [Item("Pasted text", text)] if text.strip() else []
    return uploads.documents_in([Path(path) for path in paths])


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")
