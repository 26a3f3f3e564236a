"""`memsum train` and `memsum publish`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from .views.wording import complain


class Tracker(StrEnum):
    tensorboard = "tensorboard"
    trackio = "trackio"


def _data(help: str) -> Any:
    return Option(help=help, rich_help_panel="Data")


def _card(*names: str, help: str) -> Any:
    return Option(*names, help=help, rich_help_panel="Card and Hub")


def train(
    pairs: Annotated[
        str,
        Argument(
            metavar="PAIRS", help="Opinions with summaries or roles: CSV, JSON Lines, Parquet, a folder or a Hub id."
        ),
    ],
    output: Annotated[Path, Option("--output", "-o", help="The model's folder. The same command resumes a run.")],
    model: Annotated[str | None, Option(help="A folder or Hub id to start from, instead of the shipped model.")] = None,
    epochs: Annotated[int | None, Option(min=1, help="By default 20. Thousands of rows need fewer.")] = None,
    batch_size: Annotated[int | None, Option(min=1, help="Opinions a step; by default 4.")] = None,
    learning_rate: Annotated[float | None, Option(min=0, help="By default 0.0005.")] = None,
    seed: Annotated[int | None, Option(min=0)] = None,
    report_to: Annotated[Tracker | None, Option(help="Log the loss and the figures there.")] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace the model that the --output holds.")] = False,
    validation_data: Annotated[str | None, _data("Rows that tune the stop, instead of every tenth.")] = None,
    test_data: Annotated[str | None, _data("Rows to score at the end, for the card.")] = None,
    text_column: Annotated[str | None, _data("The column that holds the opinion.")] = None,
    summary_column: Annotated[str | None, _data("The column that holds its summary.")] = None,
    config: Annotated[str | None, _data("A Hub dataset's configuration.")] = None,
    name: Annotated[str | None, _card(help="The card's title.")] = None,
    license: Annotated[str | None, _card(help="The card's licence, such as apache-2.0.")] = None,
    push_to_hub: Annotated[str | None, _card(help="Upload the result to this repository (user/name).")] = None,
    public: Annotated[bool, _card("--public", help="Make that repository public; a new one is private.")] = False,
) -> None:
    """Fine-tune the summarizer on your own summaries or labels, tune its stop and write its card."""
    given = {setting: value for setting, value in locals().items() if value is not None}
    import accelerate  # noqa: F401  Without the `train` extra, this fails before torch is waited for.

    from ..training.recipe import FINE_TUNING, SummarizerRecipe

    given |= {"data": given.pop("pairs"), "output": str(output), "base_model": given.pop("model", "shipped")}
    given |= {"configs": [given.pop("config")] if config else [], "report_to": report_to and report_to.value}
    recipe = SummarizerRecipe(**FINE_TUNING | given)

    from ..training.summarizer_run import fine_tune

    fine_tune(recipe)
    complain(f"wrote {output}; use it with --model")


def publish(
    source: Annotated[str, Argument(metavar="FOLDER", help="A model or dataset, or summarizer or classifier.")],
    repo: Annotated[str, Argument(metavar="REPO", help="The Hub repository, as user/name.")],
    public: Annotated[bool, Option("--public", help="Make the repository public; a new one is private.")] = False,
) -> None:
    """Upload a model or a dataset to the Hub, with its card and none of the folder's other files."""
    from ..hub.uploads import publishing

    print(publishing.publish(source, repo, publishing.repo_type_of(source), private=not public))
