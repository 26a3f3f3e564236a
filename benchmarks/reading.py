"""How well opinions are read: their structure, their sentence boundaries, the summaries' cleanliness, and speed.

python -m benchmarks.reading --slip-opinions DIR --other-courts DIR --boundaries DIR
"""

import argparse
import json
import re
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import nupunkt
import pypdfium2

from modeling_memsum.errors import InputError
from modeling_memsum.readers import Source, read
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


def structure(folder: Path) -> None:
    """Opinions, kinds and pages against expected.json, whose kind is null where the running head does not give it."""
    expected = json.loads((folder / "expected.json").read_text())
    wrong = []
    for name, parts in expected.items():
        source = read(folder / name)
        opinions = parse_document(source.text, source.asides).opinions
        parts = [part for part in parts if part["kind"] != "syllabus"]
        if len(parts) != len(opinions) or not all(
            (part["kind"] or found.kind, part["first_page"], part["last_page"])
            == (found.kind, found.first_page, found.last_page)
            for part, found in zip(parts, opinions, strict=True)
        ):
            wrong.append(name)
    print(f"structure: {len(expected) - len(wrong)} of {len(expected)} PDFs match", *wrong)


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
    """Counts by rule, over every opinion's summary at both foci. `listing` gets the sentences, to be read."""
    from modeling_memsum import load_summarizer

    summarize = load_summarizer()
    sentences = {
        sentence["text"]: path.name
        for path, source in _sources(folders)
        for focus in ("overview", "key-passages")
        for opinion in summarize({"text": source.text, "asides": source.asides}, focus=focus)[0]["opinions"]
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
        source = read(path)
        parse_document(source.text, source.asides)

    baseline, seconds = _fastest(bare), _fastest(ours)
    print(f"{path.name}: {seconds:.2f} s, {seconds / baseline:.1f} times pypdfium2 and nupunkt ({baseline:.2f} s)")
    source = read(path)
    opinions = parse_document(source.text, source.asides).opinions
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
    parser.add_argument("--slip-opinions", type=Path, help="Supreme Court PDFs and their expected.json")
    parser.add_argument("--other-courts", type=Path, help="opinions in any format")
    parser.add_argument("--boundaries", type=Path, help="JSON files of Šavelka et al.'s marked decisions")
    parser.add_argument("--list-sentences", type=Path, help="write the summary sentences to this file")
    arguments = parser.parse_args()
    folders = [folder for folder in (arguments.slip_opinions, arguments.other_courts) if folder]
    if not folders and not arguments.boundaries:
        parser.error("name at least one folder of data")
    if arguments.boundaries:
        boundaries(arguments.boundaries)
    if arguments.slip_opinions:
        structure(arguments.slip_opinions)
        speed(arguments.slip_opinions)
    if folders:
        flaws(folders, arguments.list_sentences)


if __name__ == "__main__":
    main()
