"""What the rest of a passage says about a word. Text is far less noisy than a price, so this reaches far."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from polarity_assets.methods.reaction.estimates import ratio, scale_rows
from polarity_assets.methods.reaction.passages import Passages
from polarity_assets.methods.reaction.tuning import SHRINKAGE

# Squaring each story's own weight would let its copies shrink the variance.
_TYPICAL_WEIGHT = 0.65


@dataclass(frozen=True)
class Contexts:
    shares: sparse.csr_array
    """For each word, the mean score of its passages, with a column for each seed word that gave it."""
    z: np.ndarray


def context_scores(passages: Passages, seeds: np.ndarray) -> Contexts:
    """Scores each passage by its seed words, and averages that for each word.

    A word's own phrase is left out, or "profit" would take the sign of "rise" and "short" that of "fall".
    """
    size = len(passages.vocabulary)
    seeds = _balanced(seeds, passages.count)
    if not seeds.any():
        return Contexts(sparse.csr_array((size, size)), np.zeros(size))
    word, phrase = passages.word, passages.phrase
    seed = np.flatnonzero((seeds != 0)[word])
    value = seeds[word[seed]] * passages.presence[seed]
    starts = np.flatnonzero(np.append(True, phrase[1:] != phrase[:-1]))
    passage_of_phrase = passages.passage[starts]
    seed_phrase = np.searchsorted(starts, seed, side="right") - 1
    in_phrase = sparse.csr_array((value, (seed_phrase, word[seed])), (len(starts), size))
    in_passage = sparse.csr_array(
        (value, (passages.passage[seed], word[seed])), (passage_of_phrase[-1] + 1, size)
    )
    witnesses = in_passage[passage_of_phrase] - in_phrase
    rest = witnesses.sum(axis=1)
    # A passage with ten strong words is no better a witness than one with two.
    damping = np.where(np.abs(rest) > 1e-9, ratio(np.tanh(rest), rest), 1)
    weight, bounds = passages.weight * passages.presence, np.append(starts, len(word))
    words_by_phrase = sparse.csr_array((weight, word, bounds), (len(starts), size))

    sums = (words_by_phrase.T @ scale_rows(witnesses, damping)).tocsr()
    sums.setdiag(0)
    sums.data[np.abs(sums.data) < 1e-9] = 0
    sums.eliminate_zeros()
    phrase_weight = passages.weight[starts] * np.diff(bounds)
    spread = max(0.1, np.sqrt(np.average(np.tanh(rest) ** 2, weights=phrase_weight)))
    count = passages.sum_by(word, weight)
    variance = _TYPICAL_WEIGHT * count + 0.5
    shares = scale_rows(sums, 1 / (spread * (count + SHRINKAGE)))
    return Contexts(shares, sums.sum(axis=1) / (spread * np.sqrt(variance)))


def _balanced(seeds: np.ndarray, count: np.ndarray) -> np.ndarray:
    """Weakens the commoner sign, or in a gloomy year every word would keep gloomy company."""
    good, bad = count @ seeds.clip(0), count @ (-seeds).clip(0)
    return seeds * min(good, bad) / np.where(seeds > 0, good, bad).clip(1e-9)
