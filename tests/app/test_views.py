"""What every format says of a case."""

import html
import re

import pytest

from modeling_memsum.app.views.entries import render
from tests.app.briefs import ARGUMENT, AUTHORITY, FACT, HOLDING, PICKS, POSITION, RULE, RULING, TEXT, case_of

FORMATS = ["text", "markdown", "csv", "html"]
ORDER = """UNITED STATES COURT OF APPEALS FOR THE FIFTH CIRCUIT

No. 30-41234

TILDA R. VARNUM, Appellant, v. TOWN OF ESKER, Appellee.

ORDER MODIFYING OPINION

It is ordered that the opinion filed on May 2, 2030, be modified as follows:

On page 12, delete the sentence beginning “A permit that renews.”

On page 40, the last sentence is deleted.
\f"""


def shown(case, format, focus="brief", about=None):
    """The words of the summary, less the format's markup."""
    text = render(case, format, focus, about).text
    if format == "html":
        text = html.unescape(re.sub("<[^>]*>", " ", text.partition("<article")[2].partition('<div class="text">')[0]))
    return " ".join(re.sub(r"[*\\]", "", text).split())


def test_the_brief_in_plain_text():
    assert render(case_of(), "text", "brief", None).text == (
        f"""TILDA R. VARNUM v. TOWN OF ESKER
5th Cir. · May 2, 2030 · No. 30-41234 · Published
cases/varnum.txt

Area         Property and land use
Outcome      Reversed and remanded
Holding      {HOLDING} (p. 12)
Disposition  {" ".join(RULING)} (p. 12)
Written by   Quill, majority opinion
             Orlen, concurring in the judgment, joined by Tamsin

Majority opinion: Quill (pp. 11–12)
Facts        {FACT} (p. 12)
Question     [A party argues] {ARGUMENT} (p. 11)
Rule         {RULE} (p. 12)
             Citing: {AUTHORITY}

Concurring in the judgment: Orlen (p. 13)
Position     {POSITION} (p. 13)

"""
    )


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("focus", ["brief", "overview", "key-passages"])
@pytest.mark.parametrize(
    ("voice", "words"), [("party", "A party argues"), ("below", "The court below"), ("other", "Another opinion")]
)
def test_another_voice_is_marked_and_a_rule_keeps_its_authority(format, focus, voice, words):
    text = shown(case_of(picks=PICKS | {ARGUMENT: (None, voice)}), format, focus)
    assert re.search(rf"{words}\W+{ARGUMENT}", text) and text.count(words) == 1
    assert re.search(rf"Rule\W+{RULE}.{{0,25}}Citing: {re.escape(AUTHORITY)}", text)


@pytest.mark.parametrize("format", FORMATS)
def test_a_page_that_is_only_the_files_is_named_so(format):
    text = shown(case_of(re.sub(r"1\d\n\f", "\f", TEXT)), format)
    assert "PDF p. 3" in text and not re.search(r"(?<!PDF )\bpp?\. \d", text)


@pytest.mark.parametrize("format", FORMATS)
def test_an_order_is_told_beside_what_it_touches_or_else_on_top(format):
    text = shown(case_of(ORDER + TEXT), format)
    assert re.search(rf"{RULE}.{{0,90}}An attached order deletes this: On page 12", text)
    assert text.count("deletes this") == 1
    assert text.index("cannot tell which sentences: On page 40") < text.index(FACT)


def joined_except(part):
    byline = f"JUSTICE QUILL delivered the opinion of the Court, except as to Part {part}.\n\nI"
    return case_of(TEXT.replace("QUILL, Circuit Judge:", byline).replace(HOLDING, f"\n\nII\n\n{HOLDING}"))


@pytest.mark.parametrize("format", FORMATS)
def test_a_plurality_part_is_told_beside_the_holding_but_not_the_judgment(format):
    text = shown(joined_except("II"), format)
    assert re.search(r"Holding.{0,110}Not the opinion of the court", text)
    assert text.count("no majority joined this part") == 1
    assert text.count("(plurality opinion).") == (format in ("csv", "html"))
    assert "cannot tell which" in shown(joined_except("VII"), format)


@pytest.mark.parametrize("format", FORMATS)
def test_a_subject_puts_the_best_first_and_names_an_opinion_with_nothing(format):
    case = case_of(picks={text: PICKS[text] for text in (RULE, ARGUMENT)})
    text = shown(case, format, about="permits")
    assert text.index(RULE) < text.index(ARGUMENT)
    assert re.search(r"Concurring in the judgment\W+Orlen.{0,15}Nothing on “permits”", text)


@pytest.mark.parametrize("format", FORMATS)
def test_a_model_that_gives_no_roles_or_ruling_still_has_its_picks_shown(format):
    nulls = dict.fromkeys(("holding", "disposition", "outcome", "remanded", "practice_area"))
    text = shown(case_of(picks=dict.fromkeys(PICKS, (None, None)), **nulls), format, "overview")
    assert "None" not in text and text.index(ARGUMENT) < text.index(FACT) < text.index(HOLDING)


@pytest.mark.parametrize("format", FORMATS)
def test_a_scan_says_that_it_was_read_by_ocr(format):
    case = case_of()
    case.source.ocr_pages = [1, 2]
    assert "OCR read 2 pages" in shown(case, format)


def test_a_pick_stays_after_the_one_that_it_leans_on():
    leaning = "That is not the law of this circuit."
    text = shown(case_of(picks=PICKS | {leaning: ("reason", "court"), HOLDING: ("holding", "court")}), "text")
    assert f"{ARGUMENT} (p. 11) Reason {leaning}" in text


def test_the_result_has_the_cautions_and_offers_no_deleted_sentence_as_the_law(summarize):
    (before,) = summarize(TEXT)
    change = f"Delete the sentence “{before['holding']}”"
    order = ORDER.replace("On page 40, the last sentence is deleted.", change)
    (result,) = summarize(order + TEXT, focus="overview", num_sentences=99)
    picks = {pick["text"]: pick for pick in result["opinions"][0]["sentences"]}
    assert picks[before["holding"]]["cautions"][-1] == {"kind": "deleted", "text": change, "located": "exactly"}
    assert (picks[RULE]["authority"], picks[FACT]["cautions"], len(result["cautions"])) == (AUTHORITY, [], 2)
    assert result["holding"] != before["holding"] and RULE not in result["summary_text"]
