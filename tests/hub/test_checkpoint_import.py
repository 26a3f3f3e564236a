"""`benchmarks.parity` checks against the authors' own code. This checks against a plain rendering of their network."""

import pickle
import random
from pathlib import Path

import numpy as np
import pytest
import torch

from modeling_memsum import InputError, load_summarizer
from modeling_memsum.checkpoint_import import ORIGINS, import_checkpoint
from modeling_memsum.document import Opinion, Sentence
from modeling_memsum.summarizer.extraction import Limits
from modeling_memsum.text.sentences import as_sentences
from tests.hub.dense_network import DenseNetwork

KNOWN = "the court held that a warrant was needed for this search of her car"
WORDS = ["<eos>", "<pad>", "<unk>", *KNOWN.split()]
ODD_SENTENCES = ["", "Zzxq qqzx.", "the court held " * 50, "the <pad> of the <eos> court", "Id., at 5."]


def opinion(length):
    draw = random.Random(length)
    return [" ".join(draw.choices([*WORDS[3:], "Court", "car."], k=draw.randint(4, 60))) for _ in range(length)]


def write(folder, checkpoint, words=WORDS):
    torch.save(checkpoint, folder / "model.pt")
    (folder / "words.pkl").write_bytes(pickle.dumps(words))
    return folder / "model.pt", folder / "words.pkl", folder / "imported"


@pytest.fixture(scope="module")
def network():
    return DenseNetwork(WORDS)


@pytest.fixture(scope="module")
def imported(network, tmp_path_factory):
    pipelines = {}
    for origin in ("legal_memsum", "memsum"):
        training_state = {"current_batch": 9, "scheduler": {"best": np.float64(0.4)}}
        paths = write(tmp_path_factory.mktemp(origin), network.checkpoint() | training_state)
        import_checkpoint(*paths, origin)
        pipelines[origin] = load_summarizer(paths[2])
    return pipelines


@pytest.mark.parametrize("origin", ["legal_memsum", "memsum"])
def test_picks_scores_and_stops_match_a_network_that_computes_its_padding(origin, network, imported):
    limit = ORIGINS[origin].opinion_padding
    opinions = [opinion(3) + ODD_SENTENCES + opinion(2), opinion(40), opinion(limit - 1), opinion(limit)]
    found = imported[origin].extract(
        [Opinion(as_sentences(texts)) for texts in opinions], "overview", Limits(num_sentences=9), 4
    )
    for sentences, (picks, *_) in zip(opinions, found, strict=True):
        np.testing.assert_allclose(picks, list(network.roll_out(sentences, limit, 9)), atol=1e-5)


def test_the_authors_default_length_holds(imported):
    for origin, most in {"legal_memsum": 10, "memsum": 4}.items():
        assert imported[origin].model.config.stop_thresholds["overview"] == 0.7
        (result,) = imported[origin]({"sentences": opinion(30)}, stop_threshold=1)
        assert len(result["opinions"][0]["sentences"]) == most


def test_a_longer_opinion_is_read_whole(network, imported):
    sentences = opinion(1100)
    ((picks, *_),) = imported["legal_memsum"].extract(
        [Opinion(as_sentences(sentences))], "overview", Limits(num_sentences=5), 1
    )
    assert max(pick.position for pick in picks) > 200
    np.testing.assert_allclose(picks, list(network.roll_out(sentences, 1300, 5)), atol=1e-5)


def test_a_heading_in_a_document_is_never_picked(imported):
    sentences = [Sentence(text, start=index, selectable=index != 1) for index, text in enumerate(opinion(4))]
    ((picks, *_),) = imported["memsum"].extract([Opinion(sentences)], "overview", Limits(num_sentences=4), 1)
    assert {pick.position for pick in picks} == {0, 2, 3}


def test_the_word_vectors_stay_frozen(imported):
    assert not imported["memsum"].model.get_input_embeddings().weight.requires_grad


class Touch:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


@pytest.mark.parametrize("holder", ["weights", "vocabulary"])
def test_code_in_a_pickle_is_refused_and_not_run(holder, network, tmp_path):
    code = Touch(tmp_path / "ran")
    checkpoint, words = network.checkpoint(), WORDS
    paths = write(tmp_path, *((checkpoint | {"extra": code}, words) if holder == "weights" else (checkpoint, [code])))
    with pytest.raises(InputError, match=r"holds code|nothing else"):
        import_checkpoint(*paths)
    assert not code.path.exists() and not any(paths[2].iterdir())


@pytest.mark.parametrize(
    ("change", "words", "message"),
    [
        ({}, [*WORDS, "more"], "has 18 words, but .* was trained with 17"),
        ({}, WORDS[1:], "lacks <eos>"),
        ({}, {"the": 0}, "a pickled list of words"),
        ({"extractor": {}}, WORDS, "does not hold the weights"),
        ({"global_context_encoder": {"rnn.weight_ih_l0": torch.zeros(1)}}, WORDS, "does not hold the weights"),
        ({"extractor": 3}, WORDS, "does not hold the weights"),
    ],
)
def test_files_that_do_not_fit_get_one_line(change, words, message, network, tmp_path):
    with pytest.raises(InputError, match=message):
        import_checkpoint(*write(tmp_path, network.checkpoint() | change, words))


def test_swapped_or_cut_files_get_one_line(network, tmp_path):
    weights, words, folder = write(tmp_path, network.checkpoint())
    with pytest.raises(InputError, match="not a MemSum vocabulary"):
        import_checkpoint(words, weights, folder)
    weights.write_bytes(weights.read_bytes()[:2000])
    with pytest.raises(InputError, match="damaged"):
        import_checkpoint(weights, words, folder)
