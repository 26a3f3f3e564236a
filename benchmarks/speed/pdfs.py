"""The targets for reading PDFs."""

from typing import Any

import nupunkt
import pypdfium2

from benchmarks.ocr import scanned
from benchmarks.speed.materials import Materials, NotGivenError, evenly
from benchmarks.speed.measuring import measure, measure_command
from benchmarks.speed.ratios import Lines, each, faster, within
from modeling_memsum.readers import read, read_bytes
from modeling_memsum.readers.ocr import DOTS_PER_POINT, Picture, is_installed, recognize

_CENTRALIA_COURTS = {"Fed. Cir.": "cafc", "Cal.": "cal", "Cal. Ct. App.": "calctapp"}
_CENTRALIA = """
import sys, time, centralia
start = time.process_time()
found = sum(bool(centralia.read(path, court)["opinions"]) for path, court in zip(sys.argv[1::2], sys.argv[2::2]))
print(time.process_time() - start, found, centralia.__version__, file=sys.stderr)
"""


def dobbs(run: Materials) -> Lines:
    path = run.given("dobbs")

    def extract_and_split(_: Any) -> None:
        nupunkt.sent_tokenize("\n".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)))

    ours = measure(lambda summarize: len(summarize(path)[0]["opinions"]), run.warm_summarizer, repeats=3)
    bare = measure(extract_and_split, lambda: nupunkt.sent_tokenize("We affirm."), repeats=3)
    job = "*Dobbs*, PDF to briefs, against pypdfium2 and nupunkt alone"
    yield within(job, ours, bare, 2.5, f"{ours.result} briefs", ours.result == 5)


def centralia(run: Materials) -> Lines:
    paths = evenly([path for path, court in run.pdfs.items() if court in _CENTRALIA_COURTS], run.sample)
    arguments = (argument for path in paths for argument in (str(path), _CENTRALIA_COURTS[run.pdfs[path]]))
    process = measure_command([str(run.given("centralia")), "-c", _CENTRALIA, *arguments])
    seconds, found, version = process.result.split()[-3:]
    ours = measure(
        lambda _: sum(bool(read(path).parse().opinions) for path in paths),
        lambda: nupunkt.sent_tokenize("We affirm."),
        repeats=2,
    )
    costs = each(ours, len(paths)), each(process._replace(seconds=float(seconds)), len(paths))
    note = f"opinions found in {ours.result} of {len(paths)} files; in {found} by version {version}"
    yield faster("A PDF to its structure and fields, against `centralia`", *costs, 40, note)


def ocr(run: Materials) -> Lines:
    if not is_installed():
        raise NotGivenError("the ocr extra")
    scan = scanned(next(path for path in run.pdfs if 4 <= len(pypdfium2.PdfDocument(path)) <= 6))

    def recognize_alone(_: Any) -> int:
        images = (page.render(DOTS_PER_POINT, grayscale=True).to_pil() for page in pypdfium2.PdfDocument(scan))
        return len(list(recognize(Picture(image, DOTS_PER_POINT) for image in images)))

    ours = measure(lambda summarize: len(summarize(read_bytes(scan))), run.warm_summarizer)
    bare = measure(recognize_alone)
    costs = each(ours, bare.result), each(bare, bare.result)
    yield within("A scan to a brief, a page, against its OCR alone", *costs, 1.2, f"{bare.result} pages")
