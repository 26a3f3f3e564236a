"""All the opinions here are fictional."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from modeling_memsum import InputError, MemSumModel, SummarizationPipeline
from modeling_memsum.summarizer.asking.terms import term_of, words_of
from modeling_memsum.summarizer.standing_alone import needs_previous

EXAMPLE = (Path(__file__).parents[2] / "examples" / "fictional-opinion.txt").read_text(encoding="utf-8")
ARREST = [
    "Odell Varga sued Deputy Lisk under 42 U.S.C. § 1983 after an arrest at the county fair on May 4, 1988.",
    "The district court dismissed the complaint under Fed. R. Civ. P. 12(b)(6).",
    "Varga argues that the deputy is not entitled to qualified immunity.",
    "Qualified immunity shields an officer unless he violated a clearly established right.",
    "No case had held that an arrest on these facts was unlawful.",
    "We therefore hold that Deputy Lisk is entitled to qualified immunity.",
    "The county operates the fair and hires its own guards, as a plain statute limits who may close it.",
    "Its board met twice that year to discuss the budget for the grounds.",
    "Varga also contends that the county waived its objection to the late service of the summons.",
    "We disagree.",
    "A party does not waive an objection that it raises in its first responsive filing.",
    "We review the dismissal de novo, and find no error in it.",
    "The judgment is affirmed.",
]


def ranked(summarize, about, sentences=ARREST, **options):
    picks = summarize({"sentences": sentences}, about=about, **options)[0]["opinions"][0]["sentences"]
    return [pick["position"] for pick in sorted(picks, key=lambda pick: pick["rank"])]


def test_the_courts_ruling_and_rule_come_first(summarize):
    found = ranked(summarize, "qualified immunity", num_sentences=9)
    assert set(found[:2]) == {3, 5} and found[-1] == 2 and set(found) <= {2, 3, 4, 5}


@pytest.mark.parametrize(
    ("about", "wanted"),
    [
        ("QUALIFIED IMMUNITY", 5),
        ("Is the deputy immune?", 5),
        ("What did the court say about the qualified-immunity defense?", 5),
        ("waiver", 10),
        ("What did the court say about waiver?", 10),
        ("What is the rule on waiver?", 10),
        ("waiver of objections", 10),
        ("section 1983", 0),
        ("§1983 claims", 0),
        ("Rule 12(b)", 1),
        ("standard of review", 11),
    ],
)
def test_a_subject_is_found_however_it_is_put(summarize, about, wanted):
    assert wanted in ranked(summarize, about)[:3]


@pytest.mark.parametrize(
    "about",
    [
        *("easements", "sovereign immunity", "fair use", "section 1988", "Rule 12(b)(1)", "service of process"),
        *("plain error", "statute of limitations", "closing argument"),
        *("Did the county breach the collective bargaining agreement?", "Establishment Clause", "claim construction"),
    ],
)
def test_a_shared_word_is_not_a_subject(summarize, about):
    (result,) = summarize({"sentences": ARREST}, about=about, num_sentences=3)
    assert (result["summary_text"], result["opinions"][0]["sentences"]) == ("", [])
    assert "warnings" not in result


@pytest.mark.parametrize("focus", ["brief", "key-passages"])
def test_each_opinion_answers_for_itself_and_the_ruling_stays(summarize, focus):
    (result,), (plain,) = summarize(EXAMPLE, about="curtilage", focus=focus), summarize(EXAMPLE)
    assert "curtilage" in result["summary_text"] and not result["opinions"][1]["sentences"]
    assert all(pick["voice"] for pick in result["opinions"][0]["sentences"])
    assert all(result[key] == plain[key] for key in plain.keys() - {"summary_text", "opinions"})


def test_a_batch_gives_what_each_document_would(summarize):
    documents = [EXAMPLE, {"sentences": ARREST}]
    texts = [result["summary_text"] for result in summarize(documents, about="waiver")]
    assert texts == [summarize(one, about="waiver")[0]["summary_text"] for one in documents] and texts[1]


@settings(max_examples=25)
@given(st.sampled_from(["drone", "waiver", "warrant"]), st.none() | st.integers(1, 8), st.none() | st.integers(40, 150))
def test_lengths_hold_and_a_pick_keeps_the_sentence_it_leans_on(summarize, about, count, words):
    for result in summarize([EXAMPLE, {"sentences": ARREST}], about=about, num_sentences=count, max_words=words):
        picks = result["opinions"][0]["sentences"]
        assert len(picks) <= (count or 12) or (words and not count)
        assert sum(len(pick["text"].split()) for pick in picks) <= (words or 1000)
        assert not (picks and needs_previous(picks[0]["text"]))


def test_a_higher_threshold_gives_more(summarize):
    few, many = (summarize(EXAMPLE, about="drone", stop_threshold=p)[0]["summary_text"] for p in (0.05, 0.95))
    assert 0 < len(few) < len(many)


def test_too_few_words_are_not_taken_for_nothing(summarize):
    (result,) = summarize({"sentences": ARREST}, about="qualified immunity", max_words=3)
    assert not result["summary_text"] and "none short enough" in result["warnings"][0]


@pytest.mark.parametrize("about", ["", " \n", "the of", "?", "What did the court decide?", ["fees"], "fees " * 300])
def test_a_query_with_no_subject_is_refused(summarize, about):
    with pytest.raises(InputError, match="about must"):
        summarize(EXAMPLE, about=about)


def test_a_model_with_no_briefer_asks_the_stand_in_or_goes_by_words(summarize, monkeypatch):
    model = MemSumModel(type(summarize.model.config)(**summarize.model.config.to_dict() | {"briefer": None})).eval()
    old = SummarizationPipeline(model, summarize.tokenizer, task=model.pipeline_task)
    assert old(EXAMPLE, about="warrant") == summarize(EXAMPLE, about="warrant")
    monkeypatch.setattr(SummarizationPipeline, "load_stand_in", None)  # As in remote code.
    assert {3, 5} <= set(ranked(old, "qualified immunity")) <= {2, 3, 4, 5}
    assert ranked(old, "easements") == []


@pytest.mark.parametrize(
    "forms",
    [
        *("waive waiver waived waiving", "immune immunity immunities", "suppress suppression suppressed"),
        *("admit admissible admissibility", "disclose disclosure", "revoke revocation", "conspire conspiracy"),
        *("preempt pre-emption", "Café CAFE café's", "A.D.A. ADA", "§ section sections U.S.C.", "warrant warrantless"),
    ],
)
def test_forms_of_a_word_share_a_term(forms):
    assert len({term_of(word) for word in words_of(forms)}) == 1


@pytest.mark.parametrize("pair", ["standing stand", "severance several", "authentic author", "warrant warranty"])
def test_lookalikes_do_not(pair):
    assert len(set(map(term_of, pair.split()))) == 2


@given(st.text())
def test_every_word_has_a_term(text):
    assert all(map(term_of, words_of(text)))
