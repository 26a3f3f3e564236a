"""A corpus in a temporary SQLite file, so that memory holds one case at a time however many there are."""

import json
import marshal
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from modeling_memsum.records import Row
from modeling_memsum.text.fragments import says_something

from ..labelling import LabelledCase
from ..splits import SPLITS
from .citations import find_citations
from .matching import Matcher
from .paraphrases import Terms, nearest_sentences
from .runs import Runs

_TABLES = """
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
CREATE TABLE cases (number INTEGER PRIMARY KEY, key TEXT UNIQUE, side INT, year INT);
CREATE TABLE opinions (number INT, position INT, row TEXT, PRIMARY KEY (number, position));
CREATE TABLE first_pages (volume TEXT, page INT, number INT, PRIMARY KEY (number, volume, page));
CREATE TABLE quotations (quoter INTEGER PRIMARY KEY, hashes BLOB, owners BLOB);
CREATE TABLE cited_pages (volume TEXT, page INT, quoter INT, context BLOB);
CREATE TABLE cited (number INT, position INT, sentence INT, quoters INT, PRIMARY KEY (number, position, sentence));
CREATE TABLE matches (
    quoter INT, quotation INT, number INT, position INT, sentence INT, year INT, is_near INT, is_original INT
);
"""
_PAGE_ORDER = """
CREATE INDEX first_pages_in_order ON first_pages (volume, page);
CREATE INDEX cited_pages_in_order ON cited_pages (volume, page);
"""
# A case runs from its first page to the next case's.
_QUOTERS = """
SELECT quoter, context FROM first_pages AS own
CROSS JOIN cited_pages AS cited ON cited.volume = own.volume AND cited.page >= own.page AND cited.page < coalesce(
    (SELECT min(page) FROM first_pages WHERE volume = own.volume AND page > own.page), own.page + 500)
CROSS JOIN cases ON cases.number = quoter
WHERE own.number = :number AND quoter != :number AND side <= :side AND coalesce(year >= :year, TRUE)
"""
# Words go to the cases that are cited beside them, and to the first of all the cited cases to have written them.
_CREDITS = """
CREATE TABLE quoted AS
SELECT number, position, sentence, count(DISTINCT quoter) AS quoters
FROM (SELECT *, min(year) OVER (PARTITION BY quoter, quotation) AS first_year FROM matches)
WHERE is_near OR is_original AND year IS first_year
GROUP BY number, position, sentence;
CREATE INDEX quoted_by_opinion ON quoted (number, position, sentence);
"""


class QuotationIndex:
    """`add` every case, run `match` to its end, then read the `rows`."""

    def __init__(self) -> None:
        self.database = sqlite3.connect("")
        self.database.executescript(_TABLES)

    def __len__(self) -> int:
        return self.database.execute("SELECT count(*) FROM cases").fetchone()[0]

    def close(self) -> None:
        self.database.close()

    def add(self, labelled: LabelledCase) -> bool:
        """False, and nothing is added, if a case with this key is already here."""
        case, execute, many = labelled.case, self.database.execute, self.database.executemany
        side = SPLITS.index(case.split)
        added = execute("INSERT OR IGNORE INTO cases VALUES (NULL, ?, ?, ?)", (case.key, side, case.year))
        if not added.rowcount:
            return False
        number = added.lastrowid
        pages = {page for citation in case.citations for _, page in find_citations(citation)}
        many("INSERT INTO first_pages VALUES (?, ?, ?)", [(*page, number) for page in pages])
        rows = [(number, position, _as_json(row)) for position, row in labelled.rows.items()]
        many("INSERT INTO opinions VALUES (?, ?, ?)", rows)
        runs, cited, clauses = labelled.quoting.runs, labelled.quoting.cited, labelled.quoting.clauses
        execute("INSERT INTO quotations VALUES (?, ?, ?)", (number, runs.hashes.tobytes(), runs.owners.tobytes()))
        links = [(*page, number, marshal.dumps((near, clauses[page]))) for page, near in cited.items()]
        many("INSERT INTO cited_pages VALUES (?, ?, ?, ?)", links)
        return True

    def match(self) -> Iterator[None]:
        """Compares each case with the words of the cases that cite it, and yields after each.

        A quoter that is more held out than the case is passed over, so no training label comes from the test side.
        """
        self.database.executescript(_PAGE_ORDER)
        for number, side, year in self.database.execute("SELECT number, side, year FROM cases"):
            quoters: dict[int, set[int]] = defaultdict(set)
            clauses: set[tuple[int, Terms]] = set()
            for quoter, context in self.database.execute(_QUOTERS, {"number": number, "side": side, "year": year}):
                near, said = marshal.loads(context)
                quoters[quoter] |= near
                clauses.update((quoter, terms) for terms in said)
            if quoters:
                self._match_case(number, year, quoters, list(clauses))
            yield
        self.database.executescript(_CREDITS)

    def rows(self, *, lead: bool) -> Iterator[tuple[str, Row]]:
        """The lead opinions or the others, each with its split and with `quoted` and `cited` filled in."""
        opinions = "SELECT number, position, side, row FROM opinions JOIN cases USING (number) WHERE (position = 0) = ?"
        for number, position, side, stored in self.database.execute(f"{opinions} ORDER BY number, position", (lead,)):
            row = json.loads(stored)
            for column in ("quoted", "cited"):
                query = f"SELECT sentence, quoters FROM {column} WHERE number = ? AND position = ? ORDER BY sentence"
                row[column] = [list(credit) for credit in self.database.execute(query, (number, position))]
            yield SPLITS[side], row

    def tally(self) -> str:
        """How many references of each kind there are."""
        summaries = "SELECT count(*) FROM opinions WHERE json_array_length(row, '$.syllabus')"
        labels = "SELECT count(*), count(DISTINCT number || ' ' || position) FROM {}"
        queries = (summaries, labels.format("quoted"), labels.format("cited"))
        counts = [count for query in queries for count in self.database.execute(query).fetchone()]
        return "{:,} summaries, {:,} quoted sentences in {:,} opinions, and {:,} cited in {:,}".format(*counts)

    def _match_case(
        self, number: int, year: int | None, quoters: dict[int, set[int]], clauses: list[tuple[int, Terms]]
    ) -> None:
        stored = self.database.execute("SELECT position, row FROM opinions WHERE number = ? ORDER BY 1", (number,))
        rows = {position: json.loads(row) for position, row in stored}
        places = [(position, index) for position, row in rows.items() for index in range(len(row["sentences"]))]
        sentences = [sentence for row in rows.values() for sentence in row["sentences"]]
        matcher = Matcher(sentences, "\n".join(row["text"] for row in rows.values()))
        found = [
            (quoter, quotation, number, *places[sentence], year, quotation in near, is_original)
            for quoter, near in quoters.items()
            for quotation, sentence, is_original in matcher.matches(self._quotations(quoter))
            if says_something(sentences[sentence])
        ]
        self.database.executemany("INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?)", found)
        nearest = nearest_sentences(sentences, [terms for _, terms in clauses])
        counts = Counter(sentence for _, sentence in {(clauses[clause][0], sentence) for clause, sentence in nearest})
        cited = [(number, *places[at], count) for at, count in counts.items() if says_something(sentences[at])]
        self.database.executemany("INSERT INTO cited VALUES (?, ?, ?, ?)", cited)

    def _quotations(self, quoter: int) -> Runs:
        query = "SELECT hashes, owners FROM quotations WHERE quoter = ?"
        hashes, owners = self.database.execute(query, (quoter,)).fetchone()
        return Runs(np.frombuffer(hashes, np.uint64), np.frombuffer(owners, np.int32))


def _as_json(row: Row) -> str:
    """Less any half of a surrogate pair, which JSON sources can hold and Parquet cannot."""
    return json.dumps(row, ensure_ascii=False).encode(errors="replace").decode()
