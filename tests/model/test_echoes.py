import pytest
import torch

from modeling_memsum import MemSumConfig
from modeling_memsum.summarizer.brief.briefer import Briefer
from modeling_memsum.summarizer.brief.echoes import discussion_lengths

FICTIONAL = [
    ["The ferry sank in the strait.", "The owner argues that the ferry was sound.", "We hold that it was not."],
    ["An orchard was taxed.", "Was the orchard exempt?", "It was.", "The tax on the orchard is void.", "Reversed."],
]


def test_a_discussion_runs_from_one_sure_ruling_to_the_next():
    rulings = torch.zeros(1, 30, 1).index_fill(1, torch.tensor([9, 14]), 5.0)
    since, until = (30 * discussion_lengths(rulings, torch.ones(1, 30, dtype=torch.bool)).exp())[0].T
    assert since[[9, 14, 29]].tolist() == pytest.approx([10, 5, 15], rel=1e-3)
    assert until[[9, 14, 29]].tolist() == pytest.approx([5, 16, 1], rel=1e-3)


@pytest.mark.parametrize("reviews_draft", [False, True])
@torch.no_grad()
def test_an_opinion_is_read_alike_alone_and_beside_a_longer_one(summarize, reviews_draft):
    torch.manual_seed(0)
    sizes = {"embedding_size": 16, "hidden_size": 32, "reviews_draft": reviews_draft}
    briefer = Briefer(MemSumConfig(vocab_size=summarize.tokenizer.vocab_size, briefer=sizes)).eval()

    def read(opinions):
        stances = torch.zeros(len(opinions), 1, dtype=torch.long)
        return briefer({**summarize.tokenizer(opinions, return_tensors="pt"), "stance": stances}).of(0, 3)

    torch.testing.assert_close(read(FICTIONAL), read(FICTIONAL[:1]), atol=1e-4, rtol=1e-4)
