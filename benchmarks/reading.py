"""How well opinions are read: their structure and case, their sentence boundaries, clean summaries, and speed.

python -m benchmarks.reading --labelled DIR --slip-opinions DIR --other-courts DIR --boundaries DIR
"""

import argparse
import json
import re
import time
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean
from typing import Any

import nupunkt
import pypdfium2

from modeling_memsum.document import Document
from modeling_memsum.errors import InputError
from modeling_memsum.readers import Source, read, read_cases
from modeling_memsum.structure.parsing import parse_document
from modeling_memsum.text.sentences import split_sentences

# Written apart from the cleaner's own patterns, so that a gap in those shows here.
FLAWS = {
    "furniture": re.compile(
        r"Cite as:|Opinion of the Court|Page Proof|Page ID|Date Filed|\bPage \d+ of \d|\[\*\d|(?<!at )\*\d"
        r"|[-–] \d+ [-–]|[—_]{4}"
        r"|\d [A-Z]{4,}[A-Z ,.]* v\. [A-Z]{4}"
    ),
    "footnote call": re.compile(r"(?:[a-z]{4}[.,;]|[.,][”\")])\d{1,3}(?: |$)|\[Footnote"),
    "broken word": re.compile(r"[a-z]- (?!and |or |to )[a-z]"),
    "fragment": re.compile(r"^\W*[a-z]{2}|^[,;)\]]|[^.?!…\"”’')\]]$|\b(?:v|Mr|e\.g|No)\.$|^\S+$"),
}
NOT_IN_TITLE = re.compile(r"(?i)\b(?:filed|appell(?:ant|ee)|plaintiffs?|defendants?|[a-h]\d{6})\b|super\. ct|__")
COURTS_OWN = {"majority", "plurality", "per-curiam", "opinion", "order"}


def labelled(folder: Path, split: str) -> None:
    """The share of files whose opinions and case agree with labels.jsonl. A field counts where the file prints it."""
    rows = [json.loads(line) for line in (folder / "labels.jsonl").read_text("utf-8").splitlines()]
    checks = defaultdict(list)
    for row in (row for row in rows if row["split"] == split):
        try:
            document = read_cases(folder / row["file"])[0].parse()
        except InputError:
            document = Document([])
        for name, is_right in _checks(document, row):
            checks[name].append(is_right)
    for name, results in checks.items():
        print(f"{split}, {name}: {100 * mean(results):.1f}% of {len(results)}")


def _checks(document: Document, row: dict[str, Any]) -> Iterator[tuple[str, bool]]:
    """The labels do not tell the kinds of a court's own opinion apart, nor list every attached order."""
    found = [each for each in document.opinions if each.kind != "order"] or document.opinions
    wanted = [each for each in row["opinions"] if each[0] != "order"] or row["opinions"]
    pairs = list(zip(found, wanted, strict=False))
    kinds = len(found) == len(wanted) and all(a.kind == kind or {a.kind, kind} <= COURTS_OWN for a, (kind, _) in pairs)
    yield "opinions and kinds", kinds
    if len(wanted) > 1:
        yield "opinions and kinds, where several", kinds
    if kinds:
        yield "authors", all(_plain(author) in _plain("".join(each.authors)) for each, (_, author) in pairs)
    if row["parties"]:
        title = (document.title or "").replace("P. v.", "People v.")
        names_all = all(_plain(party.split()[-1]) in _plain(title) for party in row["parties"])
        yield "title", names_all and not NOT_IN_TITLE.search(title)
    for field in (field for field in ("court", "date", "docket", "citation") if row[field]):
        value, right = _plain(getattr(document, field)), _plain(row[field])
        yield field, right in value if field in ("docket", "citation") else right == value
    if row["published"] is not None:
        yield "published", document.published == row["published"]


def _plain(text: str | None) -> str:
    return re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKD", text or "").lower())


def slip_opinions(folder: Path) -> None:
    """Opinions against expected.json, from each PDF and from its text as a viewer copies it, which has no pages."""
    expected = json.loads((folder / "expected.json").read_text())
    wrong: dict[str, list[str]] = {"PDF": [], "pasted": []}
    for name, parts in expected.items():
        parts = [part for part in parts if part["kind"] != "syllabus"]
        with pypdfium2.PdfDocument(folder / name) as pdf:
            pasted = "\n".join(page.get_textpage().get_text_range() for page in pdf)
        for form, document in (("PDF", read(folder / name).parse()), ("pasted", parse_document(pasted))):
            # The kind is null where the running head does not give it.
            if len(parts) != len(document.opinions) or not all(
                (part["kind"] or found.kind) == found.kind
                and (form == "pasted" or (part["first_page"], part["last_page"]) == (found.first_page, found.last_page))
                for part, found in zip(parts, document.opinions, strict=True)
            ):
                wrong[form].append(name)
    for form, names in wrong.items():
        print(f"slip opinions, {form}: {len(expected) - len(names)} of {len(expected)} match", *names)


def boundaries(folder: Path) -> None:
    """F1 of the offsets at which sentences end, pooled over each file of marked decisions and over all."""
    splitters: dict[str, Callable[[str], list[int]]] = {
        "memsum": lambda text: [sentence.end or 0 for sentence in split_sentences(text)],
        "nupunkt": lambda text: [end for _, end in nupunkt.sent_spans(text)],
        "nupunkt with paragraphs": lambda text: [end for _, end in nupunkt.sentence_spans(text)],
    }
    sets = {path.stem: list(json.loads(path.read_text()).values()) for path in sorted(folder.glob("*.json"))}
    sets["all"] = [decision for decisions in sets.values() for decision in decisions]
    for splitter, split in splitters.items():
        scores = []
        for name, decisions in sets.items():
            right = total = 0
            for decision in decisions:
                text = decision["text"]
                marked = {_trimmed(text, span["end"]) for span in decision["annotations"]}
                found = {_trimmed(text, end) for end in split(text)}
                right, total = right + len(marked & found), total + len(marked) + len(found)
            scores.append(f"{name} {2 * right / total:.3f}")
        print(f"boundary F1, {splitter}:", ", ".join(scores))


def _trimmed(text: str, end: int) -> int:
    while end and text[end - 1].isspace():
        end -= 1
    return end


def flaws(folders: list[Path], listing: Path | None) -> None:
    """Counts by rule, over every opinion's overview and key passages. `listing` gets the sentences, to be read."""
    from modeling_memsum import load_summarizer

    summarize = load_summarizer()
    sentences = {
        sentence["text"]: path.name
        for path, source in _sources(folders)
        for focus in ("overview", "key-passages")
        for opinion in summarize(source, focus=focus)[0]["opinions"]
        for sentence in opinion["sentences"]
    }
    flawed = {text: kind for text in sentences for kind, pattern in FLAWS.items() if pattern.search(text)}
    print(f"flaws: {len(flawed)} of {len(sentences)} summary sentences ({len(flawed) / len(sentences):.2%})")
    for text, kind in flawed.items():
        print(f"  {kind}, {sentences[text]}: {text}")
    if listing:
        listing.write_text("".join(f"{name}\t{text}\n" for text, name in sentences.items()))


def _sources(folders: list[Path]) -> Iterator[tuple[Path, Source]]:
    for path in (path for folder in folders for path in sorted(folder.iterdir()) if path.name != "expected.json"):
        try:
            yield path, read(path)
        except InputError as error:
            print(f"refused {path.name}: {error}")


def speed(folder: Path) -> None:
    """The longest PDF, read and parsed, beside bare extraction and nupunkt; then its prose once and ten times over."""
    path = max(folder.glob("*.pdf"), key=lambda path: path.stat().st_size)

    def bare() -> None:
        with pypdfium2.PdfDocument(path) as document:
            nupunkt.sent_spans("\n".join(page.get_textpage().get_text_range() for page in document))

    def ours() -> None:
        read(path).parse()

    baseline, seconds = _fastest(bare), _fastest(ours)
    print(f"{path.name}: {seconds:.2f} s, {seconds / baseline:.1f} times pypdfium2 and nupunkt ({baseline:.2f} s)")
    opinions = read(path).parse().opinions
    prose = "".join(("\n" if s.starts_paragraph else " ") + s.text for each in opinions for s in each.sentences)
    once, tenfold = _fastest(lambda: parse_document(prose)), _fastest(lambda: parse_document(prose * 10))
    print(
        f"its {len(prose.split()):,} words of prose: {once * 1000:.0f} ms; ten times over: {tenfold / once:.1f} times"
        " that"
    )


def _fastest(job: Callable[[], object]) -> float:
    seconds = []
    for _ in range(5):
        start = time.process_time()
        job()
        seconds.append(time.process_time() - start)
    return min(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--labelled", type=Path, help="opinions in any format, and their labels.jsonl")
    parser.add_argument("--splits", nargs="+", default=["train", "test"], help="those of the labelled files to score")
    parser.add_argument("--slip-opinions", type=Path, help="Supreme Court PDFs and their expected.json")
    parser.add_argument("--other-courts", type=Path, help="opinions in any format")
    parser.add_argument("--boundaries", type=Path, help="JSON files of Šavelka et al.'s marked decisions")
    parser.add_argument("--list-sentences", type=Path, help="write the summary sentences to this file")
    arguments = parser.parse_args()
    folders = [folder for folder in (arguments.slip_opinions, arguments.other_courts) if folder]
    if not (folders or arguments.boundaries or arguments.labelled):
        parser.error("name at least one folder of data")
    for split in arguments.splits if arguments.labelled else ():
        labelled(arguments.labelled, split)
    if arguments.boundaries:
        boundaries(arguments.boundaries)
    if arguments.slip_opinions:
        slip_opinions(arguments.slip_opinions)
        speed(arguments.slip_opinions)
    if folders:
        flaws(folders, arguments.list_sentences)


if __name__ == "__main__":
    main()
