"""The opinions written here are fictional."""

import json
from pathlib import Path

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from modeling_memsum import InputError, MemSumCollator, MemSumModel, SummarizationPipeline, load_summarizer
from modeling_memsum.summarizer.extraction import Company, Limits, roll_out
from modeling_memsum.summarizer.standing_alone import names_speaker, needs_previous

EXAMPLE = (Path(__file__).parents[2] / "examples" / "fictional-opinion.txt").read_text(encoding="utf-8")
SLIP_OPINIONS = Path(__file__).parents[3] / "shared/data/slip-opinions"
FOCI = ("brief", "overview", "key-passages")
LEASE = [
    "Tamsin Oake rented an apartment from Harbor Row Properties and paid a security deposit of $2,400.",
    "After Oake moved out, Harbor Row kept the whole deposit and sent her no list of damages.",
    "The trial court granted summary judgment to Harbor Row, finding that the lease waived the statutory notice.",
    "The question on appeal is whether a tenant can waive the notice that section 12 requires.",
    "Harbor Row argues that the waiver is enforceable.",
    "According to Harbor Row, the statute protects only tenants who did not read their leases.",
    "We disagree.",
    "A statutory right that is granted in the public interest cannot be waived by private agreement.",
    "Vane v. Corliss, 12 Ver. 340, 344 (1990).",
    "Section 12 exists because tenants cannot bargain over a form lease, so allowing a waiver would defeat it.",
    "We therefore hold that a lease provision waiving the notice required by section 12 is void.",
]
RULING = "The judgment is reversed, and the case is remanded for further proceedings."


def picks(result, opinion=0):
    return result["opinions"][opinion]["sentences"]


def test_the_default_is_a_brief_that_takes_the_holding_first(summarize):
    (result,) = summarize(EXAMPLE)
    assert result == summarize(EXAMPLE, focus="brief")[0]
    assert result["holding"].startswith("We therefore hold that targeted drone surveillance")
    assert summarize(EXAMPLE, num_sentences=1)[0]["summary_text"] == result["holding"]
    assert {"facts", "history", "question", "holding"} <= {pick["role"] for pick in picks(result)}
    assert len(picks(result, 1)) < len(picks(result))


@pytest.mark.parametrize("focus", FOCI)
def test_the_ruling_is_the_same_at_every_focus(summarize, focus):
    (result,) = summarize({"sentences": [*LEASE, RULING]}, focus=focus)
    assert (result["holding"], result["disposition"]) == (LEASE[-1], RULING)
    assert (result["outcome"], result["remanded"]) == ("reversed", True)
    assert all(pick["voice"] in ("court", "party", "below", "other") for pick in picks(result))


def test_voices_are_told_apart(summarize):
    voices = [pick["voice"] for pick in picks(summarize({"sentences": LEASE}, num_sentences=99)[0])]
    assert [voices[index] for index in (0, 2, 4, 5, 10)] == ["court", "below", "party", "party", "court"]


def test_a_length_that_takes_citations_leaves_the_reading_as_it_was(summarize):
    short, whole = (picks(summarize({"sentences": LEASE}, num_sentences=count)[0]) for count in (3, 99))
    assert len(whole) == len(LEASE)
    assert [pick for pick in whole if pick["rank"] == 1] == [pick for pick in short if pick["rank"] == 1]


def test_a_key_passage_is_always_the_courts_own(summarize):
    chosen = picks(summarize({"sentences": LEASE}, focus="key-passages", num_sentences=99)[0])
    assert {pick["voice"] for pick in chosen} == {"court"}
    assert next(pick["text"] for pick in chosen if pick["rank"] == 1) in (LEASE[7], LEASE[10])


@pytest.mark.parametrize(
    "ruling",
    [
        ["Affirmed."],
        ["The appeal is dismissed for want of jurisdiction."],
        ["Accordingly, defendant's motion to dismiss is GRANTED."],
        ["The judgment in No. 31-1 is affirmed.", "The judgment in No. 31-2 is vacated, and that case is remanded."],
    ],
)
def test_the_disposition_is_the_whole_ruling(summarize, ruling):
    assert summarize({"sentences": [*LEASE, *ruling]})[0]["disposition"] == " ".join(ruling)


@pytest.mark.parametrize(
    "order",
    [
        "Order, Family Court, Esker County, entered June 2, 2031, which denied the petition, unanimously affirmed.",
        "Judgment, Supreme Court, Esker County (Vane, J.), convicting defendant of arson, unanimously affirmed.",
        "Orders, Civil Court, Esker County, which granted the tenant's motion to dismiss, reversed, without costs.",
        "AND NOW, this 9th day of June, 2031, it is ORDERED that Bram Tolliver is suspended from the bar for one year.",
    ],
)
def test_a_decretal_sentence_is_a_disposition_wherever_it_stands(summarize, order):
    assert summarize({"sentences": [order, "The record supports the finding of neglect."]})[0]["disposition"] == order


def test_an_excerpt_with_no_ruling_has_no_outcome(summarize):
    (result,) = summarize({"sentences": LEASE[:8]})
    assert (result["disposition"], result["outcome"], result["remanded"]) == (None, None, None)


def test_a_dissent_alone_decides_nothing(summarize):
    dissent = ["The majority holds that the waiver is void.", "I would enforce the lease, and so I would affirm."]
    (result,) = summarize({"sentences": dissent, "kind": "dissent"}, num_sentences=1)
    assert result["summary_text"] == dissent[1]
    assert [result[key] for key in ("holding", "disposition", "outcome", "remanded")] == [None] * 4


def test_a_model_with_no_briefer_keeps_its_picks_and_borrows_the_labels(summarize, tmp_path):
    config = type(summarize.model.config)(**summarize.model.config.to_dict() | {"briefer": None})
    old = MemSumModel(config).eval()
    old.network.load_state_dict(summarize.model.network.state_dict())
    SummarizationPipeline(old, summarize.tokenizer, task=old.pipeline_task).save_pretrained(tmp_path)
    settings = json.loads((tmp_path / "config.json").read_text())
    del settings["briefer"], settings["default_focus"], settings["stop_thresholds"]["brief"]
    (tmp_path / "config.json").write_text(json.dumps(settings))

    loaded = load_summarizer(tmp_path)
    (result,) = loaded(EXAMPLE)
    assert result == loaded(EXAMPLE, focus="overview")[0]
    assert result["disposition"] == summarize(EXAMPLE)[0]["disposition"]
    assert result["summary_text"].splitlines() == [pick["text"] for pick in picks(result)]
    with pytest.raises(InputError, match="not trained to brief"):
        loaded(EXAMPLE, focus="brief")


def test_training_on_pairs_makes_the_overview_the_default():
    tuned = load_summarizer()
    loss = tuned.model.train()(**MemSumCollator(tuned.tokenizer)([{"sentences": LEASE, "syllabus": LEASE[:1]}])).loss
    loss.backward()
    assert tuned.focus == "overview"
    assert all(weight.grad is None for weight in tuned.model.briefer.parameters())


@pytest.mark.parametrize(
    ("text", "leans"),
    [
        ("We disagree.", True),
        ("It did not.", True),
        ("We hold that it does, and that the city must obtain a warrant.", True),
        ("That rule does not reach a form lease.", True),
        ("However, she moved to suppress them.", True),
        ("We reject this argument.", True),
        ("The answer is no.", True),
        ("After reading the lease, we find this contention to be without merit.", True),
        ("So construed, the clause is valid.", True),
        ("In the latter, the tenant bears the risk.", True),
        ("The court did not abuse its discretion in so doing.", True),
        ("Because the landlord failed to do so, the deposit is due.", True),
        ("I decline to exercise that power.", True),
        ("The judge sustained the objection and in doing so erred.", False),
        ("We hold that notice suffices.", False),
        ("This appeal concerns a deposit.", False),
        ("That the lease is old does not save it.", False),
        ("It is settled that a waiver must be knowing.", False),
        ("We agree with the tenant that the waiver is void.", False),
    ],
)
def test_sentences_that_need_the_one_before(text, leans):
    assert needs_previous(text) == leans


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Harbor Row argues that the waiver binds.", True),
        ("In the majority's view, the waiver binds.", True),
        ("“The waiver binds,” the judge wrote.", True),
        ("The waiver therefore binds the tenant.", False),
        ("“We therefore hold, as the trial court found, that the waiver binds.”", False),
    ],
)
def test_sentences_that_name_their_speaker(text, named):
    assert names_speaker(text) == named


@given(
    st.lists(st.tuples(st.floats(-5, 5), st.booleans(), st.booleans(), st.integers(1, 30)), min_size=1, max_size=12),
    st.sampled_from([Limits(stop_threshold=0.5), Limits(4, stop_threshold=0.9), Limits(max_words=60)]),
)
def test_a_summary_takes_both_of_a_pair_or_neither_and_nothing_misleading(sentences, limits):
    sentences[0] = (sentences[0][0], False, False, sentences[0][3])
    logits, leans, misleading, words = (torch.tensor([column]) for column in zip(*sentences, strict=True))
    needed = torch.arange(len(sentences)) - leans.long()
    company, everything = Company(needed, misleading), torch.ones_like(leans)
    steps = roll_out(lambda _: (logits[:, None], None), everything, limits, words, company)
    chosen = [int(step.picks) for step in steps if step.active]
    assert len(set(chosen)) == len(chosen) > 0
    assert set(needed[0, chosen].tolist()) <= set(chosen)
    assert not misleading[0, chosen].any()
    assert words[0, chosen].sum() <= (limits.max_words or 999)


@pytest.mark.skipif(not SLIP_OPINIONS.is_dir(), reason="needs the shared slip opinions")
def test_a_ruling_on_two_cases_is_given_whole(summarize):
    (result,) = summarize(SLIP_OPINIONS / "24-1287_4gcj.pdf")
    assert "is affirmed" in result["disposition"] and "is vacated" in result["disposition"]
    assert result["outcome"] == "mixed"
