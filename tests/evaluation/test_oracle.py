from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from modeling_memsum.evaluation.oracle import oracle_episodes
from modeling_memsum.evaluation.rouge import rouge
from modeling_memsum.evaluation.rouge_table import RougeTable

# Few words, so that repeats, empty sentences and bigrams across sentences are common.
sentence = st.lists(st.sampled_from(["court", "Courts", "held", "the", "lease", "§"]), max_size=5).map(" ".join)
opinions, references = st.lists(sentence, max_size=6), st.lists(sentence, max_size=3)
seeded = settings(derandomize=True, deadline=None, max_examples=200)


def true_scores(sentences, reference, indices):
    return rouge([sentences[i] for i in sorted(set(indices))], reference)[:2]


def true_mean(sentences, reference, indices):
    return round(sum(true_scores(sentences, reference, indices)) / 2, 10)


def subsets(size):
    return [extract for length in range(size + 1) for extract in combinations(range(size), length)]


@seeded
@given(opinions, references)
def test_table_scores_every_extract_and_addition_exactly(sentences, reference):
    table, extracts = RougeTable(sentences, reference), [extract[::-1] for extract in subsets(len(sentences))]
    truth = {frozenset(extract): true_scores(sentences, reference, extract) for extract in extracts}
    for extract, score, additions in zip(extracts, table.score(extracts), table.score_additions(extracts), strict=True):
        expected = [truth[frozenset({*extract, added})] for added in range(len(sentences))]
        assert score.tolist() == pytest.approx(truth[frozenset(extract)])
        assert additions.ravel().tolist() == pytest.approx([value for pair in expected for value in pair])


@seeded
@given(opinions, references)
def test_beam_of_one_takes_the_best_sentence_until_none_helps(sentences, reference):
    episodes = oracle_episodes(sentences, reference, beam=1)
    picks = episodes[0].indices if episodes else []
    assert len(episodes) <= 1
    for step in range(len(picks) + 1):
        now = true_mean(sentences, reference, picks[:step])
        best = max((true_mean(sentences, reference, [*picks[:step], i]) for i in range(len(sentences))), default=0)
        if step < len(picks):
            assert now < best == true_mean(sentences, reference, picks[: step + 1])
        else:
            assert best <= now


@seeded
@given(opinions, references)
def test_unbounded_beam_finds_what_brute_force_finds(sentences, reference):
    scores = {frozenset(extract): true_mean(sentences, reference, extract) for extract in subsets(len(sentences))}
    reachable = {frozenset()}
    for extract, score in scores.items():
        if any(extract - {i} in reachable and scores[extract - {i}] < score for i in extract):
            reachable.add(extract)
    peaks = {e for e in reachable if e and all(scores[e | {i}] <= scores[e] for i in range(len(sentences)))}

    episodes = oracle_episodes(sentences, reference, beam=6, max_episodes=64)
    assert {frozenset(episode.indices) for episode in episodes} == peaks
    assert [episode.score for episode in episodes] == pytest.approx(sorted(map(scores.get, peaks), reverse=True))


def test_beam_escapes_a_greedy_first_pick():
    sentences, reference = ["a b c d e x", "a b c d", "e f g h"], ["a b c d e f g h"]
    assert oracle_episodes(sentences, reference, beam=1)[0].indices == [0, 2]
    assert oracle_episodes(sentences, reference, beam=2)[0] == ([1, 2], 1.0)


def test_limits_are_honoured():
    sentences, reference = ["a b c", "d e", "f"], ["a b c d e f"]
    assert oracle_episodes(sentences, reference, max_sentences=2)[0].indices == [0, 1]
    assert oracle_episodes(sentences, reference, selectable=[False, True, True])[0].indices == [1, 2]
