"""What the name and place of an --output allow."""

from contextlib import suppress
from pathlib import Path

from ..errors import InputError
from .inputs import Inputs
from .output import is_ours, refuse_if_foreign

_FORMATS = {
    ".txt": "text",
    ".text": "text",
    ".csv": "csv",
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
}
# Names that promise what memsum does not write, and what to do instead.
_UNWRITTEN = {
    ".pdf": "write an .html report, and print it to PDF from a browser",
    ".doc .docx .rtf .odt .wpd .pages .epub .tex .mht .mhtml .xhtml": "write an .html report, which Word opens too",
    ".tsv .xls .xlsx .ods .numbers": "write a .csv file, which any spreadsheet opens",
    ".parquet .arrow .feather .xml .yaml .yml .pkl .db .sqlite": "write a .jsonl file",
    ".gz .xz .bz2 .zst .lz4 .zip .7z .tar .tgz": "write a plain file, which can resume, and compress it after",
}


def format_of(output: Path | None, chosen: str | None, offered: list[str]) -> str:
    """The chosen format, or else the one that the output's name implies."""
    if output is None:
        return chosen or "text"
    suffix = output.suffix.lower()
    for suffixes, way_out in _UNWRITTEN.items():
        if suffix in suffixes.split():
            raise InputError(f"memsum does not write {suffix} files; {way_out}")
    format = chosen or _FORMATS.get(suffix, "json")
    if format not in offered:
        raise InputError(f"this command does not write {suffix} files; write a .txt or .jsonl file")
    return format


def is_device(output: Path) -> bool:
    """Such as a pipe, which takes no journal."""
    with suppress(FileNotFoundError):
        output.stat()  # `exists` would pass over a loop of links.
    return output.exists() and not (output.is_file() or output.is_dir())


def check_output(output: Path, inputs: Inputs, overwrite: bool) -> None:
    """An output that memsum wrote may lie among the inputs, as a folder or a pattern such as * takes it in."""
    if output.is_file() and output.stat().st_size:
        is_named = (overwrite or len(inputs.arguments) == 1) and inputs.names(output)
        if is_named or (not is_ours(output) and inputs.holds(output)):
            raise InputError(f"{output} is also an input; choose another --output")
    refuse_if_foreign(output, overwrite)
