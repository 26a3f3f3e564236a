"""A trainer's settings: a dataclass, filled from a YAML file and then from the command line."""

import argparse
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import MISSING, fields
from pathlib import Path
from types import UnionType
from typing import Any, NoReturn, TypeVar, get_args, get_origin, get_type_hints

import yaml

from modeling_memsum.errors import InputError

Recipe = TypeVar("Recipe")

_TYPE_NAMES = {int: "a whole number", float: "a number", bool: "true or false", str: "text", list: "a [list]"}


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
