import pytest

from modeling_memsum.evaluation.metric import OpinionSummaries

SENTENCES = ["The tenant sued for her deposit.", "The landlord kept it.", "We hold that the deposit was due."]
ROW = {"sentences": SENTENCES, "syllabus": ["The deposit was due.", "The tenant sued."], "quoted": []}


@pytest.mark.parametrize("separator", ["\n", " "])
@pytest.mark.parametrize("reference", [ROW, ROW["syllabus"], " ".join(ROW["syllabus"])])
def test_a_string_scores_as_its_indices_do(separator, reference, tmp_path):
    def compute(prediction, reference):
        return OpinionSummaries(cache_dir=str(tmp_path)).compute(predictions=[prediction], references=[reference])

    expected = compute({"overview": [0, 2], "key_passages": []}, ROW)
    assert compute(separator.join(SENTENCES[::2]), reference) == expected and 0 < expected["rouge2"] < 100
    assert compute(SENTENCES[::2], reference) == expected
    assert compute("", reference)["rouge1"] == 0
