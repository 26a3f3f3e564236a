"""Which side of the data a case belongs to. It depends on the case's name alone, so every text of a case agrees."""

import hashlib
import re
from collections.abc import Sequence

from modeling_memsum.records import Split

SPLITS: tuple[Split, ...] = ("train", "validation", "test")

# The cases of Tables 1 and 5 of Bauer et al. (2023), so that our summaries of them can stand beside theirs.
LANDMARKS = {
    "163 U.S. 537": "Plessy v. Ferguson",
    "198 U.S. 45": "Lochner v. New York",
    "262 U.S. 390": "Meyer v. Nebraska",
    "277 U.S. 438": "Olmstead v. United States",
    "304 U.S. 64": "Erie Railroad Co. v. Tompkins",
    "304 U.S. 144": "United States v. Carolene Products Co.",
    "319 U.S. 624": "West Virginia State Board of Education v. Barnette",
    "347 U.S. 483": "Brown v. Board of Education",
    "388 U.S. 1": "Loving v. Virginia",
    "389 U.S. 347": "Katz v. United States",
    "410 U.S. 113": "Roe v. Wade",
    "411 U.S. 1": "San Antonio Independent School District v. Rodriguez",
    "467 U.S. 837": "Chevron U.S.A. Inc. v. Natural Resources Defense Council",
    "505 U.S. 833": "Planned Parenthood v. Casey",
    "597 U.S. 215": "Dobbs v. Jackson Women's Health Organization",
    "19-1392": "Dobbs v. Jackson Women's Health Organization",
}

_CITATION = re.compile(r"(\d+)\s*U\.?\s?S\.?\s*(?:\([^)]*\)\s*)?(\d+)\b")
_DOCKET = re.compile(r"(?:Nos?\.\s*)?(\d+)([-–—]|[AaOo])(\d+)\.?")


def canonical_key(citation_or_docket: str) -> str:
    """The spelling that is hashed: "467 U. S. 837 (1984)" becomes "467 U.S. 837", and "No. 19–1392" "19-1392"."""
    key = citation_or_docket.strip()
    if citation := _CITATION.match(key):
        return f"{citation[1]} U.S. {citation[2]}"
    if docket := _DOCKET.fullmatch(key):
        return f"{docket[1]}{docket[2].upper() if docket[2].isalpha() else '-'}{docket[3]}"
    return key


def split_of(citation_or_docket: str, *aliases: str) -> Split:
    """A case that is filed under several names takes the most held-out of their sides."""
    return max((_side(canonical_key(key)) for key in (citation_or_docket, *aliases)), key=SPLITS.index)


def filing_name(citations: Sequence[str], fallback: str) -> str:
    """What a case is known and split by. The U.S. Reports come first, so that it is on one side in every corpus."""
    return canonical_key(min(citations, key=lambda citation: not _CITATION.match(citation), default=fallback))


def _side(key: str) -> Split:
    bucket = int(hashlib.sha256(f"split:{key}".encode()).hexdigest(), 16) % 100
    if bucket < 10 or key in LANDMARKS:
        return "test"
    return "validation" if bucket < 14 else "train"
