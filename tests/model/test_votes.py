import pytest
import torch

from modeling_memsum.summarizer.brief.votes import find_phrases


def phrases(summarize, *opinions):
    batch = summarize.tokenizer(list(opinions), return_tensors="pt")
    return find_phrases(batch, batch["sentence_mask"], pairs_orders=True)


def test_orders_are_paired_across_sentences_whatever_their_words(summarize):
    rulings = ["Affirmed.", "Modified."], ["We affirm.", "Fee stricken."], ["We affirm.", "Fee paid."]
    mixed, reworded, plain = phrases(summarize, *rulings).sign()
    assert mixed @ reworded - mixed @ plain == 3  # Modify alone, and with affirm either way round.


def test_a_long_ruling_has_no_more_votes_than_a_short_one(summarize):
    long = ["For these reasons, and because material facts are in dispute, the tenant's motion is denied."]
    found = phrases(summarize, ["Denied."], long)
    assert found[0].norm().item() == pytest.approx(found[1].norm().item())
    assert torch.equal(found[1], phrases(summarize, long)[0])
