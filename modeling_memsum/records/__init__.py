"""The one reader of corpora and tables: `files` and `hub_datasets` give records, and `tables` finds their columns."""

from collections.abc import Mapping
from typing import Any, Literal

Split = Literal["train", "validation", "test"]
Row = Mapping[str, Any]
"""One row of a dataset: its values by column."""
