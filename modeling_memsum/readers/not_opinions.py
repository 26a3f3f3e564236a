"""Files that are found beside opinions, and would otherwise read as one."""

import re

from ..errors import NotAnOpinionError

# Chrome saves a page's scripts as "name.js.download".
_RESOURCE = re.compile(r"\.(?:m?js|css|svg)(?:\.download|\.map)?$", re.I)
_REPORT = re.compile(
    r"""
      <meta\ name="generator"\ content="memsum
    | ,\ in\ the\ court’s\ own\ words</p>\s*</header>                       # HTML, as version 0.1 wrote it
    | \A\#\ [^\n]+\n\n(?:(?:>|\*\*)[^\n]+\n\n)*\#\#\ [^\n]+\n\n-\           # Markdown: a title, then a list
    | \A(?:\S[^\n]*\n){1,3}(?:\n\S[^\n]*\n(?:\ \ [^\n]+\n)+)*?              # text: a title, then indented picks
        \n(?:Opinion|Majority|Plurality|Per\ curiam|Concurrence|Dissent|Statement|Order)[^\n]*
        \n\ \ (?:p\.\ \d+\ +|-)\ \S
    """,
    re.X,
)


def refuse_if_not_opinion(text: str, name: str) -> None:
    if _RESOURCE.search(name):
        raise NotAnOpinionError("this is a web page's script, style or picture; give the page itself")
    if _REPORT.search(text, 0, 20_000):
        raise NotAnOpinionError("this is a summary that memsum wrote; give it the opinion itself")
