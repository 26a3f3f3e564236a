"""Who made the data that a card describes, and on what terms."""

from dataclasses import dataclass
from pathlib import Path

from huggingface_hub import DatasetCard


@dataclass(frozen=True)
class Source:
    title: str
    credit: str
    terms: str


SOURCES = {
    "us-reports": Source(
        "U.S. Reports",
        "Opinions of the Supreme Court of the United States, with syllabi by its Reporter of Decisions, as collected "
        "in [elindstr/Supreme-Court-Database](https://github.com/elindstr/Supreme-Court-Database)",
        "The text is in the public domain; the collection is under the MIT licence",
    ),
    "scdb": Source(
        "Supreme Court Database",
        "Issue areas coded by Spaeth, Epstein, Martin, Segal, Ruger and Benesh ([scdb.wustl.edu](http://scdb.wustl.edu))",
        "Not checked: see the database's site",
    ),
    "jos": Source(
        "Judicial opinion summaries",
        "Docket entries collected by Avi Bleiweiss ([bshalem/jos](https://github.com/bshalem/jos))",
        "No licence is stated: ask the author before you redistribute them",
    ),
    "caselaw-access-project": Source(
        "Caselaw Access Project", "Harvard Library Innovation Lab ([case.law](https://case.law))", "CC0"
    ),
    "courtlistener": Source(
        "CourtListener",
        "Free Law Project ([courtlistener.com](https://www.courtlistener.com))",
        "Not checked: see Free Law Project's terms",
    ),
    "court-sites": Source(
        "Courts' own sites", "Opinions from courts.ca.gov, cafc.uscourts.gov and others", "Public court documents"
    ),
    "briefs": Source("memsum's briefs", "Model-labelled for the memsum project; no lawyer checked them", "Apache-2.0"),
    "billsum": Source("BillSum", "Kornilova and Eidelman, 2019", "Not checked: see the dataset's own card"),
    "veterans-appeals": Source(
        "Board of Veterans' Appeals decisions",
        "Extractive summaries by Zhong et al., 2019 "
        "([luimagroup/bva-summarization](https://github.com/luimagroup/bva-summarization))",
        "MIT",
    ),
    "user": Source("The publisher's own data", "Supplied by whoever published this repository", "Ask the publisher"),
}


def sources_of(dataset: str | Path) -> list[str]:
    """The keys of SOURCES that a dataset's card names. A folder or Hub dataset that we did not write is "user"."""
    card = Path(dataset) / "README.md" if Path(dataset).exists() else str(dataset)
    try:
        named = DatasetCard.load(card, repo_type="dataset").data.get("memsum_sources") or []
    except (OSError, ValueError):
        named = []
    return [key for key in named if key in SOURCES] or ["user"]
