"""A trainer's settings: a dataclass, filled from a YAML file and then from the command line."""

import argparse
import sys
from collections.abc import Callable, Sequence
from dataclasses import MISSING, dataclass, fields
from pathlib import Path
from typing import Any, TypeVar, get_args, get_type_hints

import yaml

from modeling_memsum.errors import InputError

Recipe = TypeVar("Recipe")


@dataclass(kw_only=True)
class LoopRecipe:
    """The settings that every trainer has."""

    output: str
    epochs: int = 1
    batch_size: int = 8
    """Examples a step, over all processes together."""
    learning_rate: float = 1e-3
    weight_decay: float = 0.0
    warmup: float = 0.0
    """The share of steps over which the learning rate rises from 0."""
    final_rate: float = 1.0
    """The learning rate falls linearly to this share of itself."""
    max_grad_norm: float = 0.0
    moving_average: float = 0.0
    """The decay of the average of the weights that is validated and saved; 0 keeps the last weights."""
    mixed_precision: str | None = None
    seed: int = 0
    checkpoint_seconds: float = 60.0
    overwrite: bool = False
    push_to_hub: str | None = None
    public: bool = False

    def __post_init__(self) -> None:
        for name in ("epochs", "batch_size"):
            if not isinstance(value := getattr(self, name), int) or value < 1:
                raise InputError(f"{name} must be a whole number of at least 1, not {value!r}.")


def parse_recipe(recipe_type: type[Recipe], arguments: Sequence[str] | None = None) -> Recipe:
    """Read `--recipe FILE.yaml`, then let `--field-name VALUE` override any field. Values are YAML."""
    parser = argparse.ArgumentParser(description=recipe_type.__doc__, argument_default=argparse.SUPPRESS)
    parser.add_argument("--recipe", type=Path, help="a YAML file with any of the settings below")
    types = get_type_hints(recipe_type)
    declared = {field.name: field for field in fields(recipe_type)}  # type: ignore[arg-type]
    for name, field in declared.items():
        extra: dict[str, Any] = {"nargs": "?", "const": "true"} if types[name] is bool else {}
        default = "" if field.default is MISSING else f"default: {field.default}"
        parser.add_argument(f"--{name.replace('_', '-')}", help=default, **extra)
    given = vars(parser.parse_args(sys.argv[1:] if arguments is None else arguments))
    try:
        settings = yaml.safe_load(given.pop("recipe").read_bytes()) or {} if "recipe" in given else {}
        if unknown := settings.keys() - declared.keys():
            parser.error(f"the recipe has unknown settings: {', '.join(sorted(unknown))}")
        for name, text in given.items():
            value = (
                text
                if str in (types[name], *get_args(types[name])) and "[" not in str(types[name])
                else yaml.safe_load(text)
            )
            settings[name] = settings.get(name, {}) | value if isinstance(value, dict) else value
        required = [name for name, field in declared.items() if field.default is field.default_factory is MISSING]
        if missing := [f"--{name.replace('_', '-')}" for name in required if name not in settings]:
            parser.error(f"give {' and '.join(missing)}")
        # YAML reads 1e-5 as text.
        return recipe_type(
            **{name: float(value) if types[name] is float else value for name, value in settings.items()}
        )
    except (InputError, OSError, yaml.YAMLError, TypeError, ValueError) as error:
        parser.error(" ".join(str(error).split()))


def run(recipe_type: type[Recipe], train: Callable[[Recipe], object]) -> None:
    """A trainer's `main`."""
    try:
        train(parse_recipe(recipe_type))
    except InputError as error:
        sys.exit(f"error: {error}")
