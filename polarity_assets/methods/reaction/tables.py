"""Lays estimates out as the rows of `disseminated` and `fuzzy_dictionary`, with the prior and the pins."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from scipy import sparse

from polarity_assets.methods.reaction.estimates import Estimates, ratio, scale_rows
from polarity_assets.methods.reaction.evidence import Evidence, at_rows
from polarity_assets.methods.reaction.passages import Passages
from polarity_assets.methods.reaction.prior import Belief, Prior, corpus_shares

_WEAKEST = 0.002
_NO_BELIEF = Belief(0, 0, 0)


@dataclass(frozen=True)
class Tables:
    disseminated: pa.Table
    dictionary: pa.Table


def make_tables(
    learned: Estimates,
    evidence: Evidence,
    passages: Passages,
    items: float,
    prior: Prior,
    pinned: Mapping[str, float],
    ignored: frozenset[str],
) -> Tables:
    """polarity = scale × (guiding + Σ factor × guiding(source)) + prior, for every term."""
    unlearned = sorted({*prior.beliefs, *pinned} - {*learned.terms})
    learned = learned.followed_by(_without_polarity(unlearned, evidence))
    share = corpus_shares(learned, evidence, items, prior)
    believed, believed_support, believed_error = (
        np.array([prior.beliefs.get(term, _NO_BELIEF) for term in learned.terms], float).reshape(-1, 3).T
    )
    is_pinned = np.array([term in pinned for term in learned.terms], bool)
    pins = np.array([pinned.get(term, 0) for term in learned.terms], float)
    # A phrase replaces its words in a text, so it would hide the pin or the ban on one of them.
    overruled = ignored | {*pinned}
    is_free = np.array([overruled.isdisjoint([term, *term.split()]) for term in learned.terms], bool)

    learned = learned.times(share * is_free)
    from_prior = np.where(is_pinned, pins, (1 - share) * believed * is_free)
    from_news = learned.polarity
    polarity = (from_news + from_prior).clip(-1, 1)
    supported = np.abs(from_news) * learned.support + np.abs(from_prior) * believed_support
    support = np.where(is_pinned, 1, ratio(supported, np.abs(from_news) + np.abs(from_prior)).clip(0, 1))
    error = np.hypot(learned.error, (1 - share) * believed_error * is_free)

    guiding = at_rows(evidence.mean, learned.row)
    scale = np.where(guiding != 0, ratio(learned.own, guiding), from_news != 0)
    mainly = np.where(np.abs(learned.own) >= np.abs(from_news - learned.own), "guiding", "disseminated")
    mainly = np.where(np.abs(from_prior) > np.abs(from_news), prior.origin, mainly)
    kept = is_pinned | (np.abs(polarity) >= _WEAKEST)
    dictionary = {
        "term": pa.array(learned.terms, pa.string()),
        "polarity": polarity,
        "low": (polarity - 1.96 * error).clip(-1, 1),
        "high": (polarity + 1.96 * error).clip(-1, 1),
        "support": support,
        "origin": pa.array(np.where(is_pinned, "pinned", mainly), pa.string()),
        "documents": _documents(learned, evidence, passages),
        "prior": from_prior,
        "scale": scale,
    }
    return Tables(_disseminated(learned, evidence, scale * kept), pa.table(dictionary).filter(kept))


def _without_polarity(terms: list[str], evidence: Evidence) -> Estimates:
    nothing = np.zeros(len(terms))
    borrowed = sparse.csr_array((len(terms), len(evidence.terms)))
    return Estimates(terms, evidence.rows_of(terms), nothing, borrowed, nothing, nothing)


def _documents(learned: Estimates, evidence: Evidence, passages: Passages) -> np.ndarray:
    rare = dict(zip(passages.vocabulary, passages.sum_by(passages.word, 1 / passages.repeats), strict=True))
    sampled = np.array([rare.get(term, 0) for term in learned.terms], float).round()
    return np.where(learned.row >= 0, at_rows(evidence.documents, learned.row), sampled).astype(np.int32)


def _disseminated(learned: Estimates, evidence: Evidence, scale: np.ndarray) -> pa.Table:
    shares = scale_rows(learned.borrowed, ratio(np.ones(len(scale)), scale)).copy()
    shares.eliminate_zeros()
    shares.sort_indices()
    offsets = shares.indptr.astype(np.int32)
    rows = {
        "term": pa.array(learned.terms, pa.string()),
        "polarity": shares.sum(axis=1),
        "sources": pa.ListArray.from_arrays(offsets, evidence.terms.take(shares.indices)),
        "factors": pa.ListArray.from_arrays(offsets, shares.data / evidence.mean[shares.indices]),
    }
    return pa.table(rows).filter(np.diff(offsets) > 0)
