"""A fictional case with a result that the tests choose, so that no view's test turns on the model's picks."""

from modeling_memsum.app.case import Case
from modeling_memsum.app.items import Item
from modeling_memsum.readers import Source

HOLDING = "We hold that the town’s silence denied Varnum due process."
ARGUMENT = "A permit is a mere privilege."
RULE = "A permit that renews each year is “property.”"
AUTHORITY = "Ash v. Elm, 12 Ald. 34, 36 (1990)."
FACT = "Varnum kept bees behind her shop for many years."
RULING = ["The judgment is reversed.", "The case is remanded for a hearing."]
POSITION = "I would rest on the statute alone."
PAGES = [
    f"""UNITED STATES COURT OF APPEALS FOR THE FIFTH CIRCUIT

FOR PUBLICATION

No. 30-41234

TILDA R. VARNUM, Appellant, v. TOWN OF ESKER, Appellee.

Filed May 2, 2030

QUILL, Circuit Judge:

The town makes one argument for its order. {ARGUMENT} That is not the law of this circuit.""",
    f"""{RULE} {AUTHORITY} {FACT} {HOLDING}

{RULING[0]} Costs go to the winner of the appeal. {RULING[1]}""",
    f"""ORLEN, Chief Judge, with whom TAMSIN, Circuit Judge, joins, concurring in the judgment:

The Constitution need not come into this case. {POSITION}""",
]
TEXT = "".join(f"{page}\n\n{number}\n\f" for number, page in enumerate(PAGES, 11))
PICKS = {
    HOLDING: ("holding", "court"),
    RULE: ("rule", "court"),
    FACT: ("facts", "court"),
    ARGUMENT: ("question", "party"),
    POSITION: ("holding", "court"),
}


def case_of(text=TEXT, picks=PICKS, **result):
    """`picks` are in order of rank."""
    case = Case(Item("cases/varnum.txt", text), Source(text))
    opinions = [
        [
            {"text": s.text, "position": position, "rank": list(picks).index(s.text) + 1}
            | dict(zip(("role", "voice"), picks[s.text], strict=True))
            for position, s in enumerate(opinion.sentences)
            if s.text in picks
        ]
        for opinion in case.document.opinions
    ]
    case.result = {
        **{name: getattr(case.document, name) for name in ("title", "court", "date", "docket", "published")},
        "holding": HOLDING,
        "disposition": " ".join(RULING),
        "outcome": "reversed",
        "remanded": True,
        "practice_area": "property-land-use",
        "opinions": [{"sentences": sentences} for sentences in opinions],
    } | result
    return case
