"""A phrase is a term when it says something else than its two words do."""

import numpy as np
from scipy import sparse

from polarity_assets.learning.reaction.estimates import Estimates, ratio, scale_rows
from polarity_assets.learning.reaction.evidence import CLEAR_Z, Evidence, at_rows, beyond_noise, support_of
from polarity_assets.learning.reaction.idioms import phrasal_verbs
from polarity_assets.learning.reaction.passages import Passages
from polarity_assets.learning.reaction.reversals import reversals
from polarity_assets.learning.reaction.tuning import SHRINKAGE, Tuning

_SMALLEST_CHANGE = 0.025
# A phrase's own news always counts a little.
_LEAST_OWN_SHARE = 0.02


def estimate_phrases(words: Estimates, evidence: Evidence, passages: Passages, tuning: Tuning) -> Estimates:
    """A phrase starts at the mean of its words, or its direction reversed, and moves to its own evidence."""
    reversed_pairs = reversals(words.polarity, passages, tuning)
    factors = dict.fromkeys(_guiding_pairs(evidence, passages), (0.5, 0.5))
    for direction, noun in reversed_pairs:
        factors[direction, noun] = (-tuning.reversal_strength / 2, 0)
        factors[noun, direction] = (0, -tuning.reversal_strength / 2)
    factors |= dict.fromkeys(phrasal_verbs(words.polarity, passages), (0.5, tuning.particle_share / 2))
    pairs = sorted(factors)
    terms = [f"{words.terms[first]} {words.terms[second]}" for first, second in pairs]
    word = np.array(pairs, np.intp).reshape(-1, 2)
    factor = np.array([factors[pair] for pair in pairs]).reshape(-1, 2)
    parts = factor * words.polarity[word]
    composed, is_reversal = parts.sum(axis=1), factor.min(axis=1) < 0

    row = evidence.rows_of(terms)
    mean, z = at_rows(evidence.mean, row), at_rows(evidence.z, row)
    word_means = at_rows(evidence.mean, words.row)[word]
    expected = np.where(np.abs(word_means[:, 0]) > np.abs(word_means[:, 1]), *word_means.T) * ~is_reversal
    surprise = ratio(mean - expected * _kept(evidence, row), at_rows(evidence.error, row))
    pull = beyond_noise(surprise, tuning.phrase_z)
    own = np.maximum(pull, _LEAST_OWN_SHARE) * tuning.phrase_gain * mean
    left = 1 - pull * _kept(evidence, row)

    # "Profit rises" is good news that the market had expected. That makes it mild, and not neutral.
    contradicted = (z * composed < 0) & (np.abs(z) > CLEAR_Z)
    left = np.where(contradicted, left, np.maximum(left, tuning.phrase_floor - ratio(own, composed)))
    polarity = own + left * composed
    kept = is_reversal | (np.abs(polarity - words.polarity[word].mean(axis=1)) > _SMALLEST_CHANGE)

    places = np.repeat(np.arange(len(word)), 2), word.ravel()
    mix = sparse.csr_array((factor.ravel(), places), (len(word), len(words.terms)))
    borrowed = scale_rows(mix, left * kept) @ words.shares
    word_support = ratio((np.abs(parts) * words.support[word]).sum(axis=1), np.abs(parts).sum(axis=1))
    support = np.maximum(support_of(z) * (z * polarity > 0), word_support * (composed * polarity > 0))
    error = np.hypot(ratio(own, z), left * np.linalg.norm(factor * words.error[word], axis=1))
    phrases = Estimates(terms, row, own, borrowed, support, error)
    return phrases.times(1 / np.maximum(1, np.abs(polarity))).only(kept)


def _kept(evidence: Evidence, row: np.ndarray) -> np.ndarray:
    """The part of a term's plain mean that its shrunken mean keeps."""
    weight = at_rows(evidence.weight, row)
    return weight / (weight + SHRINKAGE)


def _guiding_pairs(evidence: Evidence, passages: Passages) -> list[tuple[int, int]]:
    usable = {word: place for place, word in enumerate(passages.vocabulary) if passages.count[place]}
    halves = (term.partition(" ") for term in evidence.terms)
    return [
        (usable[first], usable[second]) for first, _, second in halves if first in usable and second in usable
    ]
