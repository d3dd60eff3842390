"""A word's polarity. Its neighbours say how strong it is, its news gives its sign, and its meaning adds."""

import math
from concurrent.futures import Future

import numpy as np
from scipy import sparse

from polarity_assets.methods.reaction.contexts import context_scores
from polarity_assets.methods.reaction.estimates import Estimates, main_shares, ratio, scale_rows
from polarity_assets.methods.reaction.evidence import (
    Evidence,
    at_rows,
    beyond_noise,
    support_of,
)
from polarity_assets.methods.reaction.leanings import Ridge, leanings
from polarity_assets.methods.reaction.passages import Passages
from polarity_assets.methods.reaction.tuning import LEAST_OWN_SHARE, Tuning

# A word this common that is still no guiding term belongs to a few stocks, as a product does.
_RARE_BELOW = 8.0
# Borrowed evidence never makes a word quite as sure as its own can.
_BORROWED_SUPPORT = 0.8
_erf = np.vectorize(math.erf, [float])


def estimate_words(
    evidence: Evidence, passages: Passages, finding: Future[sparse.csr_array], tuning: Tuning
) -> Estimates:
    """One estimate for each word of the vocabulary, in its order. `finding` gives the neighbours."""
    row = evidence.rows_of(passages.vocabulary)
    allowed = (passages.count > 0) & ((row >= 0) | (passages.count < _RARE_BELOW))
    mean, z = at_rows(evidence.mean, row) * allowed, at_rows(evidence.z, row) * allowed

    def strength_of(mean: np.ndarray, z: np.ndarray, threshold: float) -> np.ndarray:
        return np.tanh(mean * beyond_noise(z, threshold) / tuning.saturation) * allowed

    # Where the seeds may be flukes, what they pass on counts for less.
    trust = evidence.credibility
    contexts = context_scores(passages, strength_of(mean, z, tuning.seed_z))
    context_mean, context_z = contexts.shares.sum(axis=1), trust * contexts.z

    # From the word's own news: its reactions, and the other words in it.
    weight = tuning.context_weight
    pooled = mean + weight * trust * context_mean
    pooled_z = (z + weight * context_z) / np.hypot(1, weight)
    direct = strength_of(pooled / (1 + weight), pooled_z, tuning.noise_z)

    ridge, from_seeds = Ridge(z, passages, tuning), main_shares(contexts.shares, tuning.most_sources)

    # "Rise" and "fall" are neighbours, so neighbours give a strength and no sign.
    measuring = 1 + tuning.figure_boost * np.minimum(1, passages.figure_rate / 0.1)
    neighbours = finding.result()
    strength = np.minimum(1, neighbours @ np.abs(direct) * measuring) * allowed
    norm = np.hypot(1, tuning.context_sign_weight)
    own_sign, context_sign = z / norm, tuning.context_sign_weight * context_z / norm
    sign_z = own_sign + context_sign

    share = tuning.neighbour_share * (neighbours.sum(axis=1) > 0)
    direct_gain = (1 - share) * ratio(direct, pooled)
    sign_gain = share * strength * ratio(_erf(sign_z), sign_z)
    from_contexts = direct_gain * weight * trust + sign_gain * ratio(context_sign, context_mean)
    own = direct_gain * mean + sign_gain * own_sign
    from_news = own + from_contexts * context_mean

    meanings = leanings(from_news, ridge, passages, tuning)
    left = 1 - tuning.meaning_share * trust * meanings.credit
    room = trust * allowed * (1 - np.abs(from_news) * (from_news * meanings.z > 0))
    own = np.where(own != 0, left * own, LEAST_OWN_SHARE * mean)
    borrowed = scale_rows(from_seeds, left * from_contexts)
    borrowed += scale_rows(meanings.shares, room)

    guiding = np.flatnonzero(row >= 0)
    to_rows = sparse.csr_array(
        (np.ones(len(guiding)), (guiding, row[guiding])), (len(row), len(evidence.terms))
    )
    polarity, borrowed_z = own + borrowed.sum(axis=1), sign_z + meanings.z
    support = np.maximum(
        support_of(z) * (z * polarity > 0),
        _BORROWED_SUPPORT * trust * support_of(2 * borrowed_z) * (borrowed_z * polarity > 0),
    )
    # Each part is a gain times a statistic, and a z-score's standard error is 1.
    error = left * np.hypot(direct_gain * np.abs(ratio(pooled, pooled_z)), sign_gain)
    error = np.hypot(error, tuning.meaning_gain / 2 * meanings.credit * room)
    words = Estimates(passages.vocabulary, row, own, borrowed @ to_rows, support, error)
    size = np.abs(polarity)
    return words.times(ratio(np.maximum(0, size - tuning.floor), size))
