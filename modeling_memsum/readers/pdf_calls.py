"""The PDFium functions that are called for every word, line or drawn object.

Without ctypes' checks of their arguments they take half the time. So a pointer must be passed as a ctypes object,
never as a number, and so must an integer that is not a C `int`.
"""

import ctypes
from typing import Any

import pypdfium2.raw as pdfium


class _Handle(ctypes.c_void_p):
    """As a subclass, it is not turned into a number when it is returned."""


def _unchecked(function: Any, result: Any) -> Any:
    call: Any = ctypes.PYFUNCTYPE(result)(ctypes.cast(function, ctypes.c_void_p).value or 0)
    call.argtypes = None
    return call


char_origin = _unchecked(pdfium.FPDFText_GetCharOrigin, ctypes.c_int)
char_matrix = _unchecked(pdfium.FPDFText_GetMatrix, ctypes.c_int)
font_size = _unchecked(pdfium.FPDFText_GetFontSize, ctypes.c_double)
font_info = _unchecked(pdfium.FPDFText_GetFontInfo, ctypes.c_ulong)
page_object = _unchecked(pdfium.FPDFPage_GetObject, _Handle)
object_type = _unchecked(pdfium.FPDFPageObj_GetType, ctypes.c_int)
