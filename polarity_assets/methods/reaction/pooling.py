"""Pools the evidence of terms that mean much the same: few stories say "scandal", and many say the like."""

from dataclasses import dataclass
from itertools import compress

import numpy as np
import pyarrow as pa
from scipy import sparse
from threadpoolctl import threadpool_limits

from polarity_assets.methods.meanings import meaning_vectors, readings_of
from polarity_assets.methods.reaction.evidence import CLEAR_Z, Evidence, ratio
from polarity_assets.methods.reaction.tuning import Tuning

_MOST_SOURCES, _MOST_CANDIDATES = 8, 600
# A term's own reactions always count a little, since what it borrows is stored as a multiple of them.
_LEAST_OWN = 0.02
# In a corpus of little but events, the typical word is a strong one, and must not set the scale.
_WIDEST_SPREAD = 0.1


@dataclass(frozen=True)
class Regression:
    """A weighted ridge regression. `features[a] @ pulls[b]` is what term b adds to its value for term a."""

    features: np.ndarray
    pulls: np.ndarray
    values: np.ndarray
    errors: np.ndarray

    @classmethod
    def fit(cls, features: np.ndarray, target: np.ndarray, weight: np.ndarray, ridge: float) -> Regression:
        """The values are measured from their median, since the typical word is neutral."""
        teaches, has_features = weight > 0, np.abs(features).sum(axis=1) > 0
        if not teaches.any():
            return cls(features, features, np.zeros(len(target)), np.zeros(len(target)))
        features = (features - np.average(features, 0, weight)) * has_features[:, None]
        gram = (features[teaches].T * weight[teaches]) @ features[teaches]
        solved = features @ np.linalg.inv(gram + np.diag(np.full(len(gram), ridge)))
        values = solved @ (features.T @ (weight * target))
        values -= np.median(values[teaches]) * has_features
        variance = np.average((target - values) ** 2, weights=weight)
        errors = np.sqrt(variance * np.einsum("ij,ij->i", solved, features))
        return cls(features, solved * (weight * target)[:, None], values, errors)


@dataclass(frozen=True)
class Pooled:
    """How sure each term's sign is, as the sum of two parts, which `pool` explains."""

    own: np.ndarray
    borrowed: np.ndarray
    error: np.ndarray
    regression: Regression
    parts: sparse.csr_array
    """For each term, a 1 for each of its words, in the order of the regression's."""


def pool(evidence: Evidence, tuning: Tuning) -> Pooled:
    """sureness = meaning + agreement + size

    meaning    f, the ridge regression of the words' tanh(m / saturation) on their readings and vectors, in
               units of its spread. A word weighs 1 / (1 + (e / half_error)²). A phrase has its words' sum.
    agreement  f × agreement × tanh(sign(f) × z / agreeing_z)
    size       own_weight × sign(m) × tanh(max(0, |m| - 2 e - least_reaction) / large_reaction)

    m is the term's mean reaction without a phrase that another word explains, e its standard error, and z
    its whole mean over e. All is scaled down if hardly more words have clear reactions than chance gives.
    """
    error, is_word = evidence["error"], ~evidence["is_phrase"]
    mean = evidence["polarity"] * ratio(evidence["elsewhere"], evidence["polarity"]).clip(_LEAST_OWN, 1)
    words = list(compress(evidence.terms, is_word))
    valence, parts = readings_of(words).valence, _parts(evidence.terms, words)

    weight = valence.any(axis=1) / (1 + (error[is_word] / tuning.half_error) ** 2)
    features = np.hstack([valence, tuning.vector_weight * meaning_vectors(words)])
    regression = Regression.fit(features, np.tanh(mean[is_word] / tuning.saturation), weight, tuning.ridge)
    unit = ratio(
        np.array(evidence.credibility), np.minimum(_spread(regression.values, weight), _WIDEST_SPREAD)
    )
    meaning = unit * (parts @ regression.values)

    agrees = np.tanh(np.sign(meaning) * evidence.z / tuning.agreeing_z)
    borne_out = meaning * agrees.clip(min=0) * tuning.agreement
    borrowed = meaning * (1 + agrees.clip(max=0) * tuning.agreement)

    sure_size = np.maximum(np.abs(mean) - 2 * error - tuning.least_reaction, _LEAST_OWN * np.abs(mean))
    own_weight = evidence.credibility * np.where(is_word, tuning.own_weight, tuning.phrase_weight)
    size = own_weight * np.sign(mean) * np.tanh(sure_size / tuning.large_reaction)

    own = size + borne_out
    error = np.hypot(ratio(own, evidence.z), unit * np.sqrt(parts @ regression.errors**2))
    # A sign is never less sure than the term's own reactions make it.
    by_itself = ratio(own + borrowed, evidence.z)
    return Pooled(
        own, borrowed, np.where(by_itself > 0, np.minimum(error, by_itself), error), regression, parts
    )


# With one thread, the order of summing does not depend on the number of cores.
@threadpool_limits.wrap(1)
def disseminate(evidence: Evidence, tuning: Tuning) -> pa.Table:
    """The rows of `disseminated`, for the terms that are sure enough to have a polarity.

    What a term borrows comes from all words, some against it. It is credited to the eight that pull hardest
    its way, in proportion, among those whose own reactions are surest.
    """
    pooled, guiding = pool(evidence, tuning), evidence["polarity"]
    sureness = pooled.own + pooled.borrowed
    # A phrase has no reading of its own, so it needs clear reactions to be a term, unless it is also a word.
    is_word = evidence.places(list(map(_as_one_word, evidence.terms))) >= 0
    needed = np.where(is_word, 0, CLEAR_Z * np.hypot(evidence["error"], tuning.least_reaction))
    has_grounds = ~evidence["is_phrase"] | (guiding * np.sign(sureness) > needed)
    rows = np.flatnonzero(has_grounds & (np.abs(sureness) > tuning.threshold))
    borrowed, regression = pooled.borrowed[rows], pooled.regression
    words = np.flatnonzero(~evidence["is_phrase"])
    chosen = np.argsort(-np.abs(evidence.z[words]) * regression.pulls.any(axis=1), kind="stable")[
        :_MOST_CANDIDATES
    ]
    surest = words[chosen]

    pulls = pooled.parts[rows] @ regression.features @ regression.pulls[chosen].T * np.sign(borrowed)[:, None]
    pulls *= (pulls > 0) & (guiding[surest] * borrowed[:, None] > 0) & (rows[:, None] != surest)
    main = np.argsort(-pulls, axis=1, kind="stable")[:, :_MOST_SOURCES]
    pulls, sources = np.take_along_axis(pulls, main, axis=1), surest[main]
    scale = np.where(pooled.own[rows] != 0, ratio(pooled.own[rows], guiding[rows]), 1.0)
    shares = ratio(pulls, pulls.sum(axis=1, keepdims=True)) * (borrowed / scale)[:, None]

    is_source = shares != 0
    offsets = np.append(0, is_source.sum(axis=1).cumsum()).astype(np.int32)
    lists = {
        "sources": evidence.rows["term"].combine_chunks().take(sources[is_source]),
        "factors": shares[is_source] / guiding[sources[is_source]],
        "routes": pa.repeat("meaning", offsets[-1]),
    }
    return pa.table(
        {"term": evidence.rows["term"].take(rows), "polarity": shares.sum(axis=1)}
        | {name: pa.ListArray.from_arrays(offsets, values) for name, values in lists.items()}
        | {"scale": scale, "error": pooled.error[rows]}
    )


def _parts(terms: list[str], words: list[str]) -> sparse.csr_array:
    places = {word: place for place, word in enumerate(words)}
    split = ([_as_one_word(term)] if _as_one_word(term) in places else term.split() for term in terms)
    cells = [(row, places[word]) for row, each in enumerate(split) for word in each if word in places]
    rows, columns = np.array(cells, np.intp).reshape(-1, 2).T
    return sparse.csr_array((np.ones(len(rows)), (rows, columns)), (len(terms), len(words)))


def _as_one_word(term: str) -> str:
    """To "lay off" means what a "layoff" does."""
    return term.replace(" ", "")


def _spread(values: np.ndarray, weight: np.ndarray) -> np.ndarray:
    return np.sqrt(ratio(np.sum(weight * values**2), np.sum(weight)))
