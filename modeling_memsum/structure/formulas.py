"""The words that American courts use around their opinions. Each table is a regular expression's alternatives.

Letter case is ignored unless an entry says otherwise. To teach the parser a court's wording, add it here.
"""


def _any(*entries: str) -> str:
    return f"(?i:{'|'.join(entries)})"


OFFICE = _any("justices?|judges?|chancellor|commissioners?|magistrate|referee|surrogate|master|board member")
RANK = _any(
    "acting|administrative|appellate|associate|bankruptcy|chief|circuit|court|deputy|district|immigration|law",
    r"magistrate|military|president|presiding|retired|senior|special|superior|supreme|trial|u\. ?s\.|united states",
    "veterans|vice|supernumerary|court of appeals|appellate panel",
)
OFFICE_SUFFIX = _any(
    r"pro[ -]tem(?:pore|\.)?|ad hoc|emeritus|trial referee|\(?(?:retired|ret\.|(?:specially )?assigned)\)?"
)
NOT_A_NAME = _any(
    f"{OFFICE}|{RANK}(?! ?,)|and|the|with|by|for|in|of|on|mr|messrs|hon|honorable|before|present|panel|see|per|we",
    "opinion|order|concur|concurs|concurring|dissents?|dissenting|delivered|announced|filed|decided|dated|united",
)

_PAPER = _any(
    "opinions?|memorandum|decision|order|judgment|dissent|concur(?= by|$)|concurrence|statement|ruling|entry|report"
)
_QUALITY = _any(
    "amended|corrected|substituted?|supplemental|final|summary|unpublished|published|en banc|journal|majority|lead",
    "plurality|separate|special(?:ly)?|partial(?:ly)?|(?:concurring|dissenting)(?:-in-part)?|in part"
    "|in (?:the )?(?:result|judgment)",
    "(?:of|op|for) the court|by direction of the court|and|&|of|recommendation|findings of fact|conclusions of law",
)
PAPER = rf"(?:{_QUALITY},? )*{_PAPER}(?:,? (?:{_QUALITY}|{_PAPER}))*"
"""What a court calls its writing: "MEMORANDUM OPINION AND ORDER"."""
AFTERTHOUGHT = _any(
    r"rehearing|reargument|reconsideration|clarification|publication|banc order"
    r"|(?:modif|certif|amend)\w+ (?:of |the )?opinion"
)
"""The subjects of an order that is attached to an opinion."""

WRITES_APART = _any(
    "concurring|dissenting|respecting|dubitante|(?:additional|separate) (?:views|opinion|statement)",
    r"for (?:affirmance|reversal)|writing separately|(?<=\()dissent(?=\))|(?:special )?concurrence(?=\)?$)",
)
WRITES_FOR_COURT = _any(
    r"(?:deliver(?:ed|ing|s)|announce[ds]|authored|wrote|filed|gave|read|prepared"
    r"|rendered) (?:(?!concurring|dissent|separate|following)"
    r"\w+ ){0,3}(?:opinion|judgments?|decision)",
    r"(?:opinion o[fp]|for) (?:the|a unanimous) (?:court|majority|panel)|majority opinion",
)
VOTES = _any(
    r"concur(?:s|red)?|dissent(?:s|ed)?|join(?:s|ed)?|agree[ds]?|acquiesces?|votes?|recused|disqualified|absent",
    r"(?:took|takes|taking) no part|not (?:participat\w+|sit(?:ting)?|having been)|sitting|participat\w+",
    r"(?:file[ds]|delivered|authored|issued) (?:an?|the following) (?:\w+ ){0,4}"
    "(?:opinion|dissent|concurrence|statement)",
    r"(?:is|are) of (?:the )?opinion|thinks?|having been"
    r"|would(?: \w+)? (?:affirm|reverse|grant|deny|dismiss|vacate|remand|note|set)",
)
PROMISES = _any(
    "(?!.*(?:without|opinion of|in this|;|would)).*(?:reasons|follow|opinion|memorandum|writing|statement|separate)"
)
JOINS = _any("with whom|whom|who(?! diss| conc)|with which|in which|which|joined(?: in part)? by|with")
JOINING = _any(
    "joins?|joined|concurs?|concurred|and|the|as|to|of|in|except|all|but|with|whom|court|delivered|following|opinion"
)
OUTCOME = _any(
    "affirmed|reversed|vacated|remanded|dismissed|denied|granted|ordered|modified|quashed|sustained|overruled",
    "discharged|enforced|no error|(?:judgment|decree|order) accordingly",
)

PARTY = _any(
    "plaintiff|defendant|appell(?:ant|ee)|respondent|petitioner|interven[eo]r|amic(?:us|i)|real part|claimant|debtor",
    "relator|applicant|complainant",
)
COURT = _any(
    r"(?:supreme|district|superior|appeals|appellate|circuit|tax|bankruptcy|judicial) court|court of [a-z]+",
    r"appeals board|board of .{0,20}appeals|appellate (?:division|district|term)",
)
CAPTION = _any(
    r"(?:argued|decided|submitted|filed|heard|released|rendered|delivered|promulgated|docket|rehearing|reargued)\b",
    r"in re\b|in the matter|matter of|ex parte|(?:on )?appeal(?:s|ed)? from|(?:on )?(?:certiorari|error) to",
    r"on (?:writs?|petitions?|applications?|remand|review)\b|(?:the )?hon(?:\.|orable)|::\w+::",
    r"cite as|citation|decision date|versus$",
)
PANEL = _any(r"(?:(?:the cause was )?(?:argued|heard|submitted|considered)[a-z ]{0,20} )?before|present|panel|sitting")
COUNSEL = _any(
    rf"for (?:the )?(?:[\w-]+ ){{0,2}}?[\w-]*(?:{PARTY}|state|people|commonwealth|united states)|on (?:the )?briefs?",
    r"of counsel|pro\.? (?:se|per)\b|amic(?:us|i) curi|argued(?!.{0,30}\d{4})|esq\b|no appearance"
    r"|entered an? ?appearance|attorneys? for",
    r"^(?:counsel(?: of record| listings?)?|attorneys(?: and law firms)?|appearances?)(?::|$)",
)
NOT_VERBS = _any(
    "appointed|retained|argued|submitted|appeared|entered an?|filed (?:the |a )?brief|situated|deceased|limited|united",
    r"w(?:as|ere) (?:also )?(?:on|with|argued|submitted|heard)"
    r"|(?:(?<=whom )|(?<=brief )|(?<=briefs )|(?<=counsel ))w(?:as|ere)",
    "(?<=[Oo][nf] )(?:appeal|petition)s?",
    r"\w+ed(?= \w+\.? \d+, \d{4}\W*$)|consolidated|assigned|named|related|admitted|represented",
)
"""Verbs that counsel and captions use, which therefore make no sentence."""
_NOTICE = _any(
    r"notice(?::| to counsel)|(?-i:NOTE:)|\[?editor.{1,2} note|disclaimer:|published by|::\w+::|©|end of document",
    r"(?<=\[)for .{0,80}opinion of .*\]$",
    r"this (?:\w+ ){0,2}(?:opinion|decision|disposition|order(?: and judgment)?) (?:is|was|shall|will|does|has)"
    r" (?:uncorrected|subject to (?:formal|revis|correc|motion)|nonprec|not .{0,40}(?:publi|preced|be cited))",
    r"unpublished (?:opinions|dispositions) are|not final until"
    r"|(?:do )?not (?:to be |(?:\w+ )?for )?publi(?:sh|shed|cation)\b",
    r"certified for (?:partial )?publication",
    r"(?:pursuant to|california rules of court).{0,200}\b(?:not (?:be )?(?:publi|cit|certified|preced)|citing)",
    rf"{OUTCOME}.{{0,60}} by (?:un)?published .{{0,20}}opinion"
    rf"|the (?:hon\.|honorable) .{{0,200}} by (?:designa|assign)",
    r"the panel unanimously (?:concludes|finds)|.{0,12}(?:concurr|dissent)[\w ]{0,40} follows?\W*$",
    r"(?-i:APPEALS?|ORIGINAL PROCEEDINGS?)(?: from| in|;)"
    r"|appeals? from .{0,300}\b(?-i:Judge|judge(?=\. O)|Commissioner|Chancellor)\b",
    "the following .{0,20}(?:opinion|memorandum) was filed",
    r"the facts (?:are stated|appear) in the opinion|cited: |note\. ?— ?reported|copies (?:mailed |furnished )?to:|cc:",
)
SIGNS = _any(
    r"/?s/|(?:we|i) concur(?::|\.?$)|i dissent:$|concur(?:ring|red)?(?::| ?—)",
    r"(?:dated?|entered|enter|signed)(?::| this\b)"
    r"|(?-i:DATED )",
    r"(?:entered )?for the court\b(?! [a-z])|(?:\w+ )?clerk(?: of (?:the )?court)?\W*$|trial (?:court|judge):",
)
_ALL_VOTE = _any(
    r"all (?:the )?(?:\w+ ){0,2}concur|in this opinion .{0,100}concurred",
    "the foregoing opinion .{0,60}is adopted"
    r"|for (?:affirmance|reversal|modification)\b(?! [a-z])",
)
_SYLLABUS = _any(
    r"syllabus(?: by the court| of the court)?|(?:west |lexisnexis\W* )?headnotes?|synopsis|(?:case|opinion) summary",
    r"core terms|primary holding|prior history",
)
_ANNEX = _any(
    r"appendi(?:x|ces)(?: [a-z\d]{1,3})?(?: to (?:the )?opinion.*|[.:—–-]? (?-i:[^a-z]*))?",
    "certificate of (?:service|mailing)|reporter.s note|all citations",
)
MARKS = {
    "call": r"\*\*?$",
    "footnote": r"(?:Notes|NOTES|(?i:footnotes?|endnotes)):?$|Notes(?= 1 )",
    "syllabus": rf"{_SYLLABUS}(?:\W{{0,3}}\d*\)?$|(?<=ory):)",
    "appendix": rf"\|?{_ANNEX}\W*$",
    "notice": rf"[\W_]*{_NOTICE}",
    "vote": _ALL_VOTE,
}
"""The labels that a block takes from its first words."""

PARTY_PAPER = _any(
    r"(?:[\w’'.-]+ ){0,4}brief(?: (?:for|of|in|on|as) .*)?"
    r"|(?!on )(?:\w+ ){0,3}(?:complaint|agreement|contract|lease|affidavit|indictment|answer)",
    r"(?:notice of (?:appea|motion|removal)|(?:entry of )?appearance of|(?:declaration|affidavit) of|subpoena).*",
    r"(?:[\w’'.-]+ ){0,3}(?:motion (?:to|for)|petition for|memorandum (?:of law |of points .*)?in (?:supp|oppos)).*",
)
PARTY_FORMULA = _any(
    r"respectfully submitted|in witness whereof|wherefore,? .{0,60}(?:prays?|requests?)"
    r"|the parties (?:hereto )?agree as",
    r"comes? now|now comes?|please (?:take notice|enter)|I (?:hereby )?(?:certify that|declare under)",
    r"this (?:\w+ ){0,3}(?:agreement|contract|lease)\b.{0,60} is (?:made|entered)",
)
LEGAL_WORDS = _any(
    r"§|\b(?:court|judg|justice|appe[al]l|plaintiff|defend|petition|respondent|statut|law|we h[oe]ld|trial|jury|claim",
    r"motion|order|decree|exhibit|evidence|act\b|constitution|section|v\.|rule|part(?:y|ies)|dissent|concur|affirm"
    r"|revers)",
)
