"""Which case a document decides: its name, court, date, docket number, citation and publication."""

from .case_breaks import split_cases
from .identity import Case, identify_case

__all__ = ["Case", "identify_case", "split_cases"]
