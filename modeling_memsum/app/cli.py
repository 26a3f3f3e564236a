"""The `memsum` command. Each command imports what it needs, so that help and usage errors come at once."""

import gc
import os
import sys
from collections.abc import Sequence
from enum import StrEnum
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from ..errors import InputError
from .train_command import publish, train
from .views.wording import complain

app = typer.Typer(add_completion=False)

_EXTRAS = {"gradio": "demo", "mcp": "demo", "datasets": "evaluate", "evaluate": "evaluate", "accelerate": "train"}


class Focus(StrEnum):
    brief = "brief"
    overview = "overview"
    key_passages = "key-passages"


class Format(StrEnum):
    text = "text"
    json = "json"
    markdown = "markdown"
    html = "html"
    csv = "csv"


class PlainFormat(StrEnum):
    text = "text"
    json = "json"


_CORPORA = "Corpora"
_FORMAT_HELP = "json is JSON Lines. By default text, or as the name of --output implies."
Files = Annotated[
    list[str] | None,
    Argument(
        metavar="FILE",
        help="Opinions (PDF, HTML, DOCX, RTF, JSON, text), folders, zip or tar archives, e-mail, "
        ".jsonl or .parquet corpora, hf://datasets/USER/NAME, or - for standard input.",
    ),
]
Model = Annotated[str | None, Option(help="A folder or Hub id, instead of the shipped model.")]
Output = Annotated[
    Path | None, Option("--output", "-o", help="Write here as the job goes. The same command resumes it.")
]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace the --output, instead of resuming it.")]
TextField = Annotated[str | None, Option(help="The column that holds the opinion.", rich_help_panel=_CORPORA)]
IdField = Annotated[str | None, Option(help="The column to copy as each row's id.", rich_help_panel=_CORPORA)]
Config = Annotated[str | None, Option(help="A Hub dataset's configuration.", rich_help_panel=_CORPORA)]
Split = Annotated[str | None, Option(help="One split of a Hub dataset, instead of all.", rich_help_panel=_CORPORA)]
Workers = Annotated[int | None, Option(min=1, help="Processes, instead of one a core.", rich_help_panel=_CORPORA)]


@app.callback(invoke_without_command=True)
def memsum(
    context: typer.Context, show_version: Annotated[bool, Option("--version", help="Show the version.")] = False
) -> None:
    """What a U.S. court held and why, in its own sentences, ready to cite."""
    if show_version:
        print(f"memsum {version('memsum')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        print(context.get_help())


@app.command()
def summarize(
    files: Files = None,
    focus: Annotated[
        Focus | None,
        Option(
            metavar="FOCUS",
            help="brief, overview (like a syllabus) or key-passages (what later courts quote). "
            "By default, the model's own.",
        ),
    ] = None,
    about: Annotated[
        str | None, Option(metavar="TEXT", help='Only what the opinion says on a subject, as "qualified immunity".')
    ] = None,
    sentences: Annotated[
        int | None, Option(min=1, help="Exactly this many sentences an opinion; with --about, at most.")
    ] = None,
    words: Annotated[int | None, Option(min=1, help="At most this many words an opinion.")] = None,
    stop_threshold: Annotated[float | None, Option(min=0, max=1, help="Higher gives longer summaries.")] = None,
    model: Model = None,
    format: Annotated[Format | None, Option(metavar="FORMAT", help=f"{', '.join(Format)}. {_FORMAT_HELP}")] = None,
    output: Output = None,
    overwrite: Overwrite = False,
    text_field: TextField = None,
    id_field: IdField = None,
    config: Config = None,
    split: Split = None,
    workers: Workers = None,
) -> int:
    """Brief the court's opinion and each separate opinion."""
    from .destination import format_of
    from .inputs import Inputs
    from .job import run_job
    from .task import Task

    options = {
        "focus": focus and focus.value,
        "about": about,
        "num_sentences": sentences,
        "max_words": words,
        "stop_threshold": stop_threshold,
    }
    task = Task("summarize", format_of(output, format and format.value, list(Format)), model, options)
    inputs = Inputs(_or_standard_input(files), text_field, id_field, config, split)
    return run_job(inputs, task, output, workers, overwrite)


@app.command()
def classify(
    files: Files = None,
    model: Model = None,
    format: Annotated[PlainFormat | None, Option(help=_FORMAT_HELP)] = None,
    output: Output = None,
    overwrite: Overwrite = False,
    text_field: TextField = None,
    id_field: IdField = None,
    config: Config = None,
    split: Split = None,
    workers: Workers = None,
) -> int:
    """Name each case's issue area, out of the Supreme Court Database's fourteen."""
    from .destination import format_of
    from .inputs import Inputs
    from .job import run_job
    from .task import Task

    task = Task("classify", format_of(output, format and format.value, list(PlainFormat)), model)
    inputs = Inputs(_or_standard_input(files), text_field, id_field, config, split)
    return run_job(inputs, task, output, workers, overwrite)


@app.command()
def evaluate(
    data: Annotated[str, Argument(metavar="DATA", help="A .jsonl file, a dataset folder or a Hub dataset's id.")],
    model: Model = None,
    split: Annotated[str, Option(help="The dataset's split.")] = "test",
    limit: Annotated[int | None, Option(min=1, help="Score only the first so many opinions.")] = None,
    format: PlainFormat = PlainFormat.text,
) -> None:
    """Score a model beside the baselines."""
    from ..evaluation.rows import load_rows

    rows = load_rows(data, split, limit)

    from ..evaluation.comparison import compare
    from .task import load_pipeline
    from .views.scores import print_scores

    print_scores(compare(load_pipeline("summarize", model, None), rows), as_json=format == "json")


@app.command()
def serve(
    model: Model = None,
    port: Annotated[int | None, Option(min=1, max=65535, help="By default, the first free one from 7860.")] = None,
) -> None:
    """Run the web demo, its JSON endpoints and its MCP tools, for this machine only."""
    from . import demo

    demo.serve(model, port=port)


@app.command()
def export(
    directory: Annotated[Path, Argument(metavar="DIR")],
    model: Annotated[
        str, Option(help='A folder, a Hub id, or a shipped model: "summarizer" or "classifier".')
    ] = "summarizer",
) -> None:
    """Write a folder that is ready for the Hub: code, weights and card."""
    from ..export import export

    export(directory, model)
    complain(f"wrote {directory}")


@app.command()
def import_checkpoint(
    weights: Annotated[Path, Argument(metavar="MODEL.pt", exists=True, dir_okay=False)],
    vocabulary: Annotated[Path, Argument(metavar="VOCABULARY.pkl", exists=True, dir_okay=False)],
    directory: Annotated[Path, Argument(metavar="DIR")],
    origin: Annotated[
        str, Option(help="The release: legal_memsum, memsum, memsum-arxiv, memsum-pubmed or memsum-gov-report.")
    ] = "legal_memsum",
) -> None:
    """Convert a checkpoint of the MemSum authors, running no code from its pickles."""
    from ..checkpoint_import import import_checkpoint

    import_checkpoint(weights, vocabulary, directory, origin)
    complain(f"wrote {directory}; use it with --model")


app.command()(train)
app.command()(publish)


def _or_standard_input(files: list[str] | None) -> list[str]:
    if not files and sys.stdin.isatty():
        raise InputError("name a file or folder, or pipe an opinion in")
    return files or ["-"]


def run(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status. A user's mistake is one line on standard error."""
    try:
        return app(arguments, prog_name="memsum", standalone_mode=False) or 0
    except typer.TyperException as error:
        complain(error.format_message().replace("Value error, ", ""))
        return error.exit_code
    except InputError as error:
        complain(str(error))
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error))
    except ModuleNotFoundError as error:
        if error.name not in _EXTRAS:
            raise
        complain(f"this needs {error.name}: install memsum with its [{_EXTRAS[error.name]}] extra")
    return 1


def main() -> None:
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    status = run()
    gc.freeze()  # Spares the interpreter a last search of torch's objects for garbage.
    sys.exit(status)
