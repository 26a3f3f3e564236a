"""What programs may call. Gradio's endpoints and the MCP tools take their schemas from these signatures."""

from collections.abc import Callable
from typing import Any

from ...errors import InputError
from ...hub.pipeline_inputs import refuse_address
from ...readers.limits import check_length
from ..task import load_pipeline
from .guard import NO_FILES

Tool = Callable[..., dict[str, Any]]


def tools(model: str | None) -> list[Tool]:
    summarizer = load_pipeline("summarize", model, "cpu")

    def summarize(
        text: str,
        focus: str | None = None,
        about: str | None = None,
        num_sentences: int | None = None,
        max_words: int | None = None,
    ) -> dict[str, Any]:
        """Briefs a U.S. court opinion in the court's own sentences.

        Gives the case's name, court, date, holding, disposition and outcome, and verbatim sentences from the majority
        and each separate opinion. A sentence's `voice` is `court` unless it reports a party or a lower court, and its
        `pin` is the page to cite.

        Args:
            text: The whole text of one case, not its address or file name.
            focus: `brief`, `overview` (like a syllabus) or `key-passages` (points of law); by default, the model's own.
            about: A subject, such as "qualified immunity", to get what the opinions say on that.
            num_sentences: Exactly this many sentences for each opinion; by default, the model chooses.
            max_words: At most this many words for each opinion.
        """
        options = {"focus": focus, "about": about or None, "num_sentences": num_sentences, "max_words": max_words}
        return summarizer(_only_text(text), **options)[0]

    def classify(text: str) -> dict[str, Any]:
        """Names a U.S. court opinion's issue area, out of the Supreme Court Database's fourteen, with its probability.

        Args:
            text: The text of one case or of its summary, not its address or file name.
        """
        return load_pipeline("classify", None, "cpu")(_only_text(text))[0]

    return [summarize, classify]


def _only_text(text: object) -> str:
    """The pipelines take files too, and Gradio holds a caller to no type."""
    if not isinstance(text, str):
        raise InputError(f"text must be a string, not {type(text).__name__}.")
    check_length(len(text))
    try:
        refuse_address(text)
    except InputError:
        raise InputError(NO_FILES) from None
    return text.encode(errors="replace").decode()  # Half a surrogate pair could not be sent back.
