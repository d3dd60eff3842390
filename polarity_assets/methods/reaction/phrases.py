"""A phrase is a term when it says something else than its two words do."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from polarity_assets.methods.reaction.estimates import Estimates, ratio, scale_rows
from polarity_assets.methods.reaction.evidence import (
    CLEAR_Z,
    Evidence,
    at_rows,
    beyond_noise,
    places_in,
    support_of,
)
from polarity_assets.methods.reaction.idioms import phrasal_verbs
from polarity_assets.methods.reaction.passages import Passages
from polarity_assets.methods.reaction.reversals import reversals
from polarity_assets.methods.reaction.tuning import LEAST_OWN_SHARE, SHRINKAGE, Tuning

_SMALLEST_CHANGE = 0.025


class GuidingPairs(NamedTuple):
    """Those whose words are in use: their places in the vocabulary, and their rows of evidence."""

    words: np.ndarray
    rows: np.ndarray


def estimate_phrases(
    words: Estimates, guiding: GuidingPairs, evidence: Evidence, passages: Passages, tuning: Tuning
) -> Estimates:
    """A phrase starts at the mean of its words, or its direction reversed, and moves to its own evidence."""
    word, factor, row = _candidates(words.polarity, guiding, passages, tuning)
    parts = factor * words.polarity[word]
    composed, is_reversal = parts.sum(axis=1), factor.min(axis=1) < 0

    mean, z = at_rows(evidence.mean, row), at_rows(evidence.z, row)
    word_means = at_rows(evidence.mean, words.row)[word]
    expected = np.where(np.abs(word_means[:, 0]) > np.abs(word_means[:, 1]), *word_means.T) * ~is_reversal
    surprise = ratio(mean - expected * _kept(evidence, row), at_rows(evidence.error, row))
    pull = beyond_noise(surprise, tuning.phrase_z)
    own = np.maximum(pull, LEAST_OWN_SHARE) * tuning.phrase_gain * mean
    left = 1 - pull * _kept(evidence, row)

    # "Profit rises" is good news that the market had expected. That makes it mild, and not neutral.
    contradicted = (z * composed < 0) & (np.abs(z) > CLEAR_Z)
    left = np.where(contradicted, left, np.maximum(left, tuning.phrase_floor - ratio(own, composed)))
    polarity = own + left * composed
    kept = is_reversal | (np.abs(polarity - words.polarity[word].mean(axis=1)) > _SMALLEST_CHANGE)

    word_support = ratio((np.abs(parts) * words.support[word]).sum(axis=1), np.abs(parts).sum(axis=1))
    support = np.maximum(support_of(z) * (z * polarity > 0), word_support * (composed * polarity > 0))
    error = np.hypot(ratio(own, z), left * np.linalg.norm(factor * words.error[word], axis=1))

    terms = [f"{words.terms[first]} {words.terms[second]}" for first, second in word[kept].tolist()]
    places = np.repeat(np.arange(len(terms)), 2), word[kept].ravel()
    mix = sparse.csr_array((factor[kept].ravel(), places), (len(terms), len(words.terms)))
    borrowed = scale_rows(mix, left[kept]) @ words.shares
    phrases = Estimates(terms, row[kept], own[kept], borrowed, support[kept], error[kept])
    return phrases.times(1 / np.maximum(1, np.abs(polarity[kept])))


def _kept(evidence: Evidence, row: np.ndarray) -> np.ndarray:
    """The part of a term's plain mean that its shrunken mean keeps."""
    weight = at_rows(evidence.weight, row)
    return weight / (weight + SHRINKAGE)


def _candidates(
    polarity: np.ndarray, guiding: GuidingPairs, passages: Passages, tuning: Tuning
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each pair that may be a term: its two words, the factor of each, and its row of evidence."""
    reversed_pairs = reversals(polarity, passages, tuning)
    # A pair that is of several kinds counts as the first.
    kinds = [
        (phrasal_verbs(polarity, passages), (0.5, tuning.particle_share / 2)),
        (reversed_pairs, (-tuning.reversal_strength / 2, 0)),
        (reversed_pairs[:, ::-1], (0, -tuning.reversal_strength / 2)),
        (guiding.words, (0.5, 0.5)),
    ]
    word = np.concatenate([pairs for pairs, _ in kinds])
    factor = np.concatenate([np.tile(factors, (len(pairs), 1)) for pairs, factors in kinds])
    _, first, pair = np.unique(word @ [len(polarity), 1], return_index=True, return_inverse=True)
    row = np.full(len(first), -1)
    row[pair[len(word) - len(guiding.rows) :]] = guiding.rows
    # Sums over the two words are far quicker with each column in one piece.
    return np.asfortranarray(word[first]), np.asfortranarray(factor[first]), row


def guiding_pairs(evidence: Evidence, passages: Passages) -> GuidingPairs:
    words = pc.split_pattern(evidence.terms, " ")
    rows = np.flatnonzero(pc.list_value_length(words).to_numpy() == 2)
    pairs = places_in(words.take(rows).flatten(), pa.array(passages.vocabulary, pa.string())).reshape(-1, 2)
    usable = at_rows(passages.count, pairs).all(axis=1)
    return GuidingPairs(pairs[usable], rows[usable])
