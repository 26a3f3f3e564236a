import gzip

import pytest
import torch

from modeling_memsum import InputError, load_summarizer
from modeling_memsum.training.recipe import SummarizerRecipe
from trainers.summarization.word_vectors import read_word_vectors
from trainers.summarizer import train

GLOVE = "the 1 0 0 0\nThe 9 9 9 9\n`` 0 1 0 0\n. . . 9 9 9 9\nwell-known 9 9 9 9\nsurveyor 0 0 1 0\nzebra 0 0 0 1\n"


@pytest.mark.parametrize(
    "content",
    [GLOVE.encode(), gzip.compress(GLOVE.encode()), ("7 4\n" + GLOVE).replace("\n", " \r\n").encode("utf-8-sig")],
    ids=["plain", "gzip", "word2vec"],
)
def test_only_words_that_the_tokenizer_gives_are_kept(content, tmp_path):
    (path := tmp_path / "glove").write_bytes(content)
    words, vectors = read_word_vectors(str(path))
    assert words == ["<pad>", "<unk>", "“", "”", "the", "surveyor", "zebra"]
    assert vectors[:3].tolist() == [[0] * 4, [0.25] * 4, [0, 1, 0, 0]] and vectors[4].tolist() == [1, 0, 0, 0]
    assert read_word_vectors(str(path), 6)[0] == words[:6]


@pytest.mark.parametrize("content", ["", "the\n", "the 1 2\nof 1\n", "the 1 2\nof 1 nan\n", "This is prose.\n"])
def test_another_file_is_refused(content, tmp_path):
    (path := tmp_path / "glove").write_text(content)
    with pytest.raises(InputError, match=r"glove: .*word"):
        read_word_vectors(str(path))


def test_the_paper_preset_keeps_them_frozen(pairs_file, tmp_path):
    (path := tmp_path / "glove.txt").write_text(GLOVE)
    sizes = {"hidden_size": 8, "num_pooling_heads": 2, "feed_forward_size": 8, "num_history_layers": 1}
    settings = {"data": str(pairs_file), "output": str(tmp_path / "run"), "word_vectors": str(path)}
    train(SummarizerRecipe(preset="paper", model=sizes, weight_decay=0.1, moving_average=0.9, **settings))
    saved = load_summarizer(tmp_path / "run").model
    assert torch.equal(saved.get_input_embeddings().weight, read_word_vectors(str(path))[1])
    with pytest.raises(InputError, match="paper preset"):
        SummarizerRecipe(**settings)
