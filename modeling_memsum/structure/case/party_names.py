"""Cuts one side of a caption down to its first party's name."""

import re

from .caption_cells import ROLE, is_prose

ROLE_GIVEN = re.compile(
    rf"(?i)(?:^|[,.]? |,)[(\[]?{ROLE}(?!['’])"
    r"|(?:^|, )(?:employe[er]|insurer|carrier|creditor|objector|contestant|deceased)s?(?:[,./-]|$| and)"
)
_DESCRIPTION = re.compile(
    r"""[;\[*†] | \((?![\w.]{1,12}\),?\ [A-Z]) | (?<=[A-Za-z]{2}|[A-Za-z][,.])\d\b        # others, asides, calls
    | (?i:(?<=\bet\ al\.)|(?<=\bet\ al))[ ,]
    | ,\ \d{3}[-–\ ]\d\d[-–\ ]                                                            # a service number
    | (?:,[^,]{1,30})?,\ (?:U\.\ ?S\.|United\ States)\ (?:Army|Navy|Air|Marine|Coast)      # a rank and a service
    | ,\ (?!et\ |ex\ rel|de\ |van\ )[a-z]                                                 # , a Delaware corporation
    | ,?\ (?i:[adfn]/[bk]/a|[ad]\.?[bk]\.?a\b|doing\ business|individually|on\ behalf|by\ and\ through|as\ owner)
    | ,\ (?i:an?\ |as\ |by\ |in\ (?:his|her|its|their)|etc|persons?\ coming)
    | ,\ (?i:(?:acting\ |u\.s\.\ |chief\ )?(?:warden|secretary|director|commissioner|attorney\ general|governor
        |trustee|administrat(?:or|rix)|execut(?:or|rix)|superintendent|sheriff|chair
        |(?:\w+\ )?judge|admr|exr|atty|collector|receiver))
    | ,?\ (?:\d+\ [A-Z][\w.]*\.\ ?(?:[A-Z]\.\ ?|\dd\ )?[\d_] | \d{4}[-\ ](?:Ohio|[A-Z]{2}\b))
    | ,?\ (?:Nos?\.\ (?:\d+[-–]|[A-Z][A-Za-z]-?)\d | \d\d[-–]\d+$ | CA\d(?:/\d)?$)         # a docket number
    | ,?\ (?i:on\ (?:writ|petition|appeal)|certiorari|appeal\ from|unpublished\ decision)""",
    re.VERBOSE,
)
_COMMA = re.compile(
    r"(?i),(?! ?(?:inc|incorporated|l\.? ?l\.? ?[cp]|ltd|co|corp|n\.? ?a|l\.? ?p|p\.? ?[ca]|p\.?l\.?l?\.?c|s\.? ?a"
    r"|jr|sr|ii+|iv|m\.? ?d|et (?:al|ux|vir))\b)"
)
_ABBREVIATED = re.compile(
    r"(?i)\b(?:\w|inc|co|corp|ltd|al|ux|jr|sr|bros|ass'?n|dep'?t|ry|dist|ins|auth|comm'?n?|ctr|hosp|assocs?|sys"
    r"|servs?|univ|educ)\.$"
)
_LONGEST = 90
_MOST_COMMAS = 2


def party_name(side: str) -> str | None:
    """A firm's commas cannot be told from a list's, so a short list stays whole."""
    name = side[:600].strip(" ,:")
    for end in (ROLE_GIVEN, _DESCRIPTION):
        if match := end.search(name):
            name = name[: match.start()]
    if len(name) > _LONGEST or len(_COMMA.findall(name)) > _MOST_COMMAS:
        name = _COMMA.split(name)[0]
    name = name.removesuffix(" and").removesuffix(" AND").rstrip(" ,:")
    if not _ABBREVIATED.search(name[-12:]):
        name = name.rstrip(".")
    return name if len(name) <= 2 * _LONGEST and any(map(str.isupper, name)) and not is_prose(name) else None
