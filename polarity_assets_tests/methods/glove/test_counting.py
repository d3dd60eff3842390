from collections import Counter

import numpy as np
import pytest

from polarity_assets.methods.glove import counting
from polarity_assets.methods.glove.counting import GROUPS, UNIT, count_pairs
from polarity_assets.workers import Workers


def counted(batches, window, size=70):
    with Workers() as workers:
        matrices = count_pairs(batches, size, window, workers)
    return {
        (row * GROUPS + group, column): count
        for group, matrix in enumerate(matrices)
        for (row, column), count in matrix.todok().items()
    }


def naive(documents, window):
    counts = Counter()
    for words in documents:
        for at, word in enumerate(words):
            for distance, other in enumerate(words[at + 1 : at + 1 + window], 1):
                if word != other and min(word, other) >= 0:
                    counts[max(word, other), min(word, other)] += UNIT // distance
    return dict(counts)


def test_counts_worked_on_paper(batched):
    counts = counted(batched([[0, 1, -1, 2, 1], [2, 0]]), window=2)
    assert {pair: count / UNIT for pair, count in counts.items()} == {(1, 0): 1, (2, 1): 1.5, (2, 0): 1}


@pytest.mark.parametrize("window", [1, 4, 20])
@pytest.mark.parametrize("contexts_at_once", [1000, 10**7])
def test_counts_equal_the_naive_ones(documents, batched, monkeypatch, window, contexts_at_once):
    monkeypatch.setattr(counting, "_CONTEXTS_AT_ONCE", contexts_at_once)
    assert counted(batched(documents, 70), window) == naive(documents, window)


def test_offsets_need_not_span_the_ids():
    assert counted([(np.array([3, 0, 1, 2], np.int32), np.array([1, 3]))], 5) == {(1, 0): UNIT}


def test_past_the_limit_the_commonest_words_keep_full_counts_in_any_order(documents, batched, monkeypatch):
    monkeypatch.setattr(counting, "MAX_PAIRS", 400)
    at_once = counted(batched(documents), 4)
    monkeypatch.setattr(counting, "_CONTEXTS_AT_ONCE", 2000)
    assert counted(batched(documents[::-1], 9), 4) == at_once
    assert 300 < len(at_once) <= 400
    bound = max((i + 1) * (j + 1) for i, j in at_once)
    assert at_once == {
        (i, j): count for (i, j), count in naive(documents, 4).items() if (i + 1) * (j + 1) <= bound
    }


@pytest.mark.parametrize("word", [-2, 70])
def test_an_id_outside_the_vocabulary_is_refused(batched, word):
    with pytest.raises(ValueError, match="Word ids"):
        counted(batched([[0, word]]), 2)
