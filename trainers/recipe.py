"""A trainer's settings: a dataclass, filled from a YAML file and then from the command line."""

import argparse
import math
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import MISSING, dataclass, fields
from pathlib import Path
from types import UnionType
from typing import Any, NoReturn, TypeVar, get_args, get_origin, get_type_hints

import yaml

from modeling_memsum.errors import InputError
from modeling_memsum.export import MODEL_FILES

Recipe = TypeVar("Recipe")

_LIMITS = {"warmup": 1, "moving_average": 1} | dict.fromkeys(
    ("learning_rate", "weight_decay", "final_rate", "max_grad_norm", "checkpoint_seconds"), math.inf
)
_TYPE_NAMES = {int: "a whole number", float: "a number", bool: "true or false", str: "text", list: "a [list]"}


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
        if not (isinstance(self.seed, int) and 0 <= self.seed < 2**31):
            raise InputError(f"seed must be a whole number from 0 to {2**31 - 1}, not {self.seed!r}.")
        for name, limit in _LIMITS.items():
            if not 0 <= (value := getattr(self, name)) < limit:
                below = f" and below {limit}" if limit < math.inf else ""
                raise InputError(f"{name} must be a number of at least 0{below}, not {value!r}.")
        if self.mixed_precision not in (None, "no", "bf16", "fp16", "fp8"):
            raise InputError(f"mixed_precision must be no, bf16, fp16 or fp8, not {self.mixed_precision!r}.")

    def written_files(self) -> list[str]:
        """Patterns for all that the trainer may write in `output`."""
        return [*MODEL_FILES, "added_tokens.json", "special_tokens_map.json"]


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"error: {message}\n")  # Without the usage, which is thirty settings long.


def parse_recipe(recipe_type: type[Recipe], arguments: Sequence[str] | None = None) -> Recipe:
    """Read `--recipe FILE.yaml`, then let `--field-name VALUE` override any field. Values are YAML."""
    parser = _Parser(description=recipe_type.__doc__, argument_default=argparse.SUPPRESS)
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
        if not isinstance(settings, dict):
            parser.error("a recipe is lines of `setting: value`")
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
        return recipe_type(**{name: _typed(name, value, types[name]) for name, value in settings.items()})
    except (InputError, OSError, yaml.YAMLError, TypeError, ValueError) as error:
        parser.error(" ".join(str(error).split()))


def _typed(name: str, value: Any, declared: Any) -> Any:
    kinds = [
        get_origin(kind) or kind for kind in (get_args(declared) if isinstance(declared, UnionType) else [declared])
    ]
    if float in kinds and isinstance(value, int | str):
        with suppress(ValueError):
            return float(value)  # YAML reads 1e-5 as text.
    if str in kinds and value is False:
        return "no"  # And `no` as false.
    if Any in kinds or isinstance(value, tuple(kinds)):
        return value
    raise InputError(f"{name} must be {_TYPE_NAMES.get(kinds[0], 'a {name: value} mapping')}, not {value!r}.")


def run(recipe_type: type[Recipe], train: Callable[[Recipe], object]) -> None:
    """A trainer's `main`."""
    try:
        train(parse_recipe(recipe_type))
    except InputError as error:
        sys.exit(f"error: {error}")
