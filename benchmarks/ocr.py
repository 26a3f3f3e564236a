"""Whether a scan gives the holding that the same PDF's text gives. Needs the `ocr` extra.

python -m benchmarks.ocr READING_FOLDER

The shortest PDFs of the train split are rendered to JPEG pages at 200 dpi, with no skew or dirt.
"""

import argparse
import io
import json
import re
import time
from difflib import SequenceMatcher
from pathlib import Path

import pypdfium2

from modeling_memsum import load_summarizer
from modeling_memsum.readers import Source, read, read_bytes

DPI = 200
SAME_SENTENCE = 0.9
"""The share of words that two readings of one sentence have in common."""


def shortest_pdfs(folder: Path, count: int) -> list[Path]:
    labels = map(json.loads, (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines())
    paths = [folder / row["file"] for row in labels if row["split"] == "train" and row["file"].endswith(".pdf")]
    return sorted(paths, key=lambda path: (len(pypdfium2.PdfDocument(path)), path.name))[:count]


def scanned(path: Path) -> bytes:
    first, *rest = (page.render(DPI / 72, grayscale=True).to_pil() for page in pypdfium2.PdfDocument(path))
    file = io.BytesIO()
    first.save(file, "PDF", save_all=True, append_images=rest, resolution=DPI)
    return file.getvalue()


def agreement(first: str, second: str) -> float:
    return SequenceMatcher(None, re.findall(r"\w+", first), re.findall(r"\w+", second), autojunk=False).ratio()


def prose(source: Source) -> str:
    return " ".join(sentence.text for opinion in source.parse().opinions for sentence in opinion.sentences)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=10)
    arguments = parser.parse_args()
    summarize = load_summarizer()
    identical = same = pages = 0
    seconds, agreements = 0.0, []
    for path in shortest_pdfs(arguments.folder, arguments.count):
        text, images, start = read(path), scanned(path), time.process_time()
        scan = read_bytes(images)
        seconds, pages = seconds + time.process_time() - start, pages + len(scan.ocr_pages)
        wanted, found = (result["holding"] or "" for result in summarize([text, scan]))
        identical += wanted == found != ""
        same += bool(wanted) and agreement(wanted, found) >= SAME_SENTENCE
        agreements.append(agreement(prose(text), prose(scan)))
        if wanted != found:
            print(f"{path.name}\n  text: {wanted}\n  scan: {found}")
    figures = {
        "files": len(agreements),
        "same holding": same,
        "to the letter": identical,
        "words in common": round(100 * sum(agreements) / len(agreements), 1),
        "pages": pages,
        "CPU seconds a page": round(seconds / pages, 2),
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
