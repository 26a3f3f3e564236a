"""Measures the shipped summarizer, and rewrites its record and card."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

import trainers
from modeling_memsum.errors import InputError
from modeling_memsum.hub.cards.model_card import write_model_card
from modeling_memsum.hub.cards.sources import sources_of
from modeling_memsum.loading import CHECKPOINTS, load_summarizer
from trainers.brief_teacher import TeacherRecipe
from trainers.briefer import BrieferRecipe
from trainers.briefing.records import briefer_record, measure, teacher_record
from trainers.recipe import parse_recipe

RECIPES = Path(trainers.__file__).parent / "recipes"


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("briefs", help="the dataset that `dataset_scripts.briefs` builds")
    parser.add_argument("benchmark", help="opinions with syllabi and quotations, with validation and test splits")
    parser.add_argument("--model", type=Path, default=CHECKPOINTS / "summarizer", metavar="DIR")
    parser.add_argument("--recipe", default=RECIPES / "briefer.yaml", help="the one that trained its briefer")
    parser.add_argument("--teacher-recipes", nargs="*", default=[RECIPES / "brief-teacher.yaml"], metavar="RECIPE")
    given = parser.parse_args(arguments)
    common = ["--data", given.briefs, "--output", str(given.model), "--recipe"]
    recipe = parse_recipe(BrieferRecipe, [*common, str(given.recipe)])
    try:
        if sources_of(given.briefs) == ["user"]:
            raise InputError(
                f"{given.briefs} has no card that credits its sources: build it with dataset_scripts.briefs."
            )
        teachers = [teacher_record(parse_recipe(TeacherRecipe, [*common, str(each)])) for each in given.teacher_recipes]
        metrics = measure(load_summarizer(given.model), [given.briefs, given.benchmark])
        briefer_record(recipe, given.model, teachers, metrics).save(given.model)
        write_model_card(given.model)
    except (InputError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
