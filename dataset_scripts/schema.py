"""The one schema of every summarization dataset."""

from collections.abc import Sequence

import pyarrow as pa

from modeling_memsum.document import Sentence
from modeling_memsum.records import Row

SCHEMA = pa.schema(
    {
        "id": pa.string(),
        "name": pa.string(),
        "scdb_id": pa.string(),
        "year": pa.int32(),
        "kind": pa.string(),
        "text": pa.string(),
        "sentences": pa.list_(pa.string()),
        "paragraph_starts": pa.list_(pa.int32()),
        "syllabus": pa.list_(pa.string()),
        "quoted": pa.list_(pa.list_(pa.int32())),
        "cited": pa.list_(pa.list_(pa.int32())),
    }
)
COLUMNS = {
    "id": "The case's citation or docket number, or the source's own identifier",
    "name": "The case's name or the document's title",
    "scdb_id": "Its `caseId` in the Supreme Court Database, or null",
    "year": "The year of the decision, or null",
    "kind": "`majority`, `dissent` and so on, or `opinion` where the text does not say",
    "text": "The sentences, one paragraph a line, without footnotes or page marks",
    "sentences": "The opinion in sentences",
    "paragraph_starts": "The indices of the sentences that open a paragraph",
    "syllabus": "The reference summary in sentences; may be empty",
    "quoted": "`[sentence index, number of later cases that quote it]`, found by a program; may be empty",
    "cited": "Likewise, for the later cases that say much the same where they cite this one: more labels, and noisier",
}


def make_row(
    id: str,
    sentences: Sequence[Sentence],
    syllabus: Sequence[str] = (),
    *,
    name: str = "",
    kind: str = "opinion",
    year: int | None = None,
    scdb_id: str | None = None,
) -> Row:
    opens = [index == 0 or sentence.starts_paragraph for index, sentence in enumerate(sentences)]
    text = "".join(("\n" if first else " ") + sentence.text for first, sentence in zip(opens, sentences, strict=True))
    return {
        "id": id,
        "name": name,
        "scdb_id": scdb_id,
        "year": year,
        "kind": kind,
        "text": text[1:],
        "sentences": [sentence.text for sentence in sentences],
        "paragraph_starts": [index for index, first in enumerate(opens) if first],
        "syllabus": list(syllabus),
        "quoted": [],
        "cited": [],
    }
