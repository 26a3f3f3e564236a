"""A scan that was saved as TIFF, PNG or JPEG."""

import io
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..errors import InputError
from . import ocr
from .limits import MAX_PIXELS, check_pages
from .pdf import read_pages
from .pdf_layout import Page
from .source import Source

if TYPE_CHECKING:
    from PIL.Image import Image

_PAGE_WIDTH = 612
"""Letter paper, in points. The resolution that a picture states is too often false."""
_TOO_LARGE = f"the image is over the limit of {MAX_PIXELS:,} pixels; scan it at 300 dpi"


def read_image(data: bytes) -> Source:
    if not ocr.is_installed():
        raise InputError(f"this is an image; it {ocr.NEEDS_OCR}")
    import PIL.Image

    try:
        with PIL.Image.open(io.BytesIO(data), formats=("TIFF", "PNG", "JPEG")) as file:
            count = file.n_frames if file.format == "TIFF" else 1  # type: ignore[attr-defined]
            check_pages(count)
            numbers = list(range(1, count + 1))
            return read_pages([Page([]) for _ in numbers], numbers, lambda wanted: _pictures(file, wanted))
    except InputError:
        raise
    except PIL.Image.DecompressionBombError:
        raise InputError(_TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError, TypeError, EOFError):
        raise InputError("the image is damaged or incomplete; download or scan it again") from None


def _pictures(file: "Image", numbers: list[int]) -> Iterator[ocr.Picture]:
    from PIL import ImageOps

    for number in numbers:
        file.seek(number - 1)
        if file.width * file.height > MAX_PIXELS:
            raise InputError(_TOO_LARGE)
        image = ImageOps.exif_transpose(file).convert("RGBA" if file.has_transparency_data else "L")
        yield ocr.Picture(image, min(image.size) / _PAGE_WIDTH)
