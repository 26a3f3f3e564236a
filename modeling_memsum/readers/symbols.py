"""Symbol fonts, which draw a sign at the code of some letter: a WordPerfect quotation mark is an "A"."""

import re

_ADOBE = (
    " !∀#∃%&∋()*+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
    "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑",
)
_FONTS = {
    "symbol": dict(enumerate(_ADOBE[0], 0x20)) | dict(enumerate(_ADOBE[1], 0xA0)),
    "wp typographicsymbols": dict(zip(b"$&'()2348:=>@ABCIJSY", "•¶§¡¿½¼¢©¾’‘”“–—‡™—…", strict=True)),
    "wp matha": dict(zip(b"CEF", "•°µ", strict=True)),
}
_PICTURES = re.compile("dings|dingbats")
_SYMBOL_FIELD = re.compile(r'\s*SYMBOL\s+(0x[0-9a-f]{1,4}|\d{1,5})\b(?:.*?\\f\s*(?:"([^"]*)"|(\S+)))?', re.I | re.S)
_PRIVATE_COPY = range(0xF000, 0xF100)
"""Word keeps a symbol font's codes here too."""


def is_symbol_font(font: str) -> bool:
    font = font.lower()
    return font in _FONTS or font.startswith("wp ") or _PICTURES.search(font) is not None


def symbol(font: str, code: int) -> str:
    """What `font` draws at `code`. A sign that is not known shows as U+FFFD, never as a letter or as nothing."""
    if code in _PRIVATE_COPY:
        code -= _PRIVATE_COPY.start
    if code > 0xFF:
        return chr(code) if code < 0x10000 and not 0xD800 <= code < 0xE000 else "\ufffd"
    if code <= 0x20 or not is_symbol_font(font):
        return bytes([code]).decode("cp1252", "replace")
    return "•" if _PICTURES.search(font.lower()) else _FONTS.get(font.lower(), {}).get(code, "\ufffd")


def as_drawn(text: str, font: str) -> str:
    return "".join(symbol(font, ord(character)) for character in text) if font and is_symbol_font(font) else text


def field_symbol(instruction: str, font: str) -> str:
    r"""The sign that a field such as `SYMBOL 167 \f "Arial"` shows, or nothing for any other field."""
    field = _SYMBOL_FIELD.match(instruction[:200])
    if not field:
        return ""
    return symbol(field[2] or field[3] or font, int(field[1], 16 if "x" in field[1].lower() else 10))
