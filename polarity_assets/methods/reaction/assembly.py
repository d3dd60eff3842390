"""Lays what was learned out as the rows of `fuzzy_dictionary`, with the prior and the pins."""

from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import pyarrow as pa

from polarity_assets.methods.reaction.directions import directions_and_slopes
from polarity_assets.methods.reaction.evidence import CLEAR_Z, Evidence, ratio
from polarity_assets.methods.reaction.phrases import telling_phrases
from polarity_assets.methods.reaction.prior_source import Belief, Prior, is_overruled
from polarity_assets.methods.reaction.tuning import Tuning
from polarity_assets.scoring.term_index import Entry, TermIndex
from polarity_assets.text.grammar import LINKING_VERBS, PRICE_NOUNS

_WEAKEST = 0.03
# Between these z-scores, a term's own news takes over from the prior, however small the corpus.
_TAKES_OVER = (CLEAR_Z, 2 * CLEAR_Z)
_LEAST_CREDIT = 0.05
# A word reports a move of the price if at least this share of its uses follow "shares" or "stock".
_PRICE_SHARE = 0.07
# "Shares fall" is sure only because it repeats the price. It keeps this much of its polarity.
_PRICE_PHRASE = 0.8


@dataclass(frozen=True)
class Learned:
    """For each term with evidence, what the corpus alone makes of it."""

    polarity: np.ndarray
    scale: np.ndarray
    """polarity = scale × (guiding + disseminated)."""
    error: np.ndarray
    is_mainly_own: np.ndarray
    direction: np.ndarray
    slope: np.ndarray
    reports_move: np.ndarray
    is_term: np.ndarray


def polarity_of(sureness: np.ndarray, tuning: Tuning) -> np.ndarray:
    """sign × tanh((|sureness| - threshold) / width), and 0 within the threshold."""
    beyond = np.maximum(np.abs(sureness) - tuning.threshold, 0)
    return np.sign(sureness) * np.tanh(beyond / tuning.width)


def learn(evidence: Evidence, pooled: pa.Table, pairs: pa.Table, tuning: Tuning) -> Learned:
    """`pooled` has the rows of sureness.sql, and `pairs` those of direction_pairs.sql."""
    sureness, scale, error, is_mainly_own = columns = np.zeros((4, len(evidence.terms)))
    for column, name in zip(columns, ("sureness", "scale", "error", "is_mainly_own"), strict=True):
        column[evidence.places(pooled["term"].to_pylist())] = pooled[name].to_numpy(zero_copy_only=False)
    polarity = polarity_of(sureness, tuning)
    error = (polarity_of(sureness + error, tuning) - polarity_of(sureness - error, tuning)) / 2
    direction, slope = directions_and_slopes(evidence, polarity, pairs, tuning)

    is_word = ~evidence["is_phrase"]
    # The news of "revenue forecast" is bad only for the "cuts" that is often beside it.
    polarity *= is_word | (slope <= 0) | (polarity > 0)
    index = TermIndex([], [])
    for at in np.flatnonzero(is_word & ((polarity != 0) | (direction != 0) | (slope != 0))):
        index.add(evidence.terms[at], Entry(polarity[at], 0.0, direction[at], slope[at]))
    is_term = is_word | telling_phrases(evidence, polarity, index, tuning)
    reports_move = _reports_move(evidence, direction)
    kept = is_term * np.where(reports_move & ~is_word, _PRICE_PHRASE, 1)
    return Learned(
        polarity * kept,
        scale * ratio(polarity, sureness) * kept,
        error * kept,
        is_mainly_own > 0,
        direction * is_term,
        slope * is_term,
        reports_move,
        is_term,
    )


def _reports_move(evidence: Evidence, direction: np.ndarray) -> np.ndarray:
    """A direction that mostly moves the shares themselves, and a phrase in which one does."""
    terms, often_of_price = evidence.terms, evidence["price_share"] >= _PRICE_SHARE
    directions = {terms[at] for at in np.flatnonzero(direction)}
    reports = often_of_price & (direction != 0)
    for at in np.flatnonzero(evidence["is_phrase"]):
        words = terms[at].split()
        moves = not directions.isdisjoint(words[1:]) or words[1] in LINKING_VERBS
        reports[at] = moves and (often_of_price[at] or not PRICE_NOUNS.isdisjoint(words[:-1]))
    return reports


def assemble(evidence: Evidence, learned: Learned, items: float, prior: Prior) -> pa.Table:
    """polarity = share × learned + (1 - share) × believed, with share = items / (items + prior weight).

    The items count for less where their clearest words could be flukes. A term that the corpus lacks keeps
    the prior's belief in full. Support is z² / (z² + 16) for the term's own reactions, blended likewise.
    """
    terms = sorted({*np.array(evidence.terms, object)[learned.is_term], *prior.beliefs, *prior.pinned})
    rows = evidence.places(terms)

    def of_terms(values: np.ndarray) -> np.ndarray:
        return np.append(values, np.zeros(1, values.dtype))[rows]

    beliefs = [prior.beliefs.get(term, Belief()) for term in terms]
    believed = SimpleNamespace(
        **{name: np.array([getattr(each, name) for each in beliefs]) for name in Belief._fields}
    )
    is_believed = np.array([term in prior.beliefs for term in terms], bool)
    polarity, z = of_terms(learned.polarity), of_terms(evidence.z)
    items *= max(_LEAST_CREDIT, evidence.credibility**2)
    usual = items / (items + prior.weight) if prior.weight else 1.0
    share = np.interp(z * np.sign(polarity), _TAKES_OVER, (usual, 1)) * of_terms(learned.is_term)
    # A new phrase hides its words, so it comes in full or not at all.
    is_new_phrase = of_terms(evidence["is_phrase"]) & ~is_believed
    share = np.where(is_new_phrase, share >= 0.5, share)

    overruling = {*prior.ignored, *prior.pinned}
    is_free = np.array([not is_overruled(term, overruling) for term in terms], bool)
    is_pinned = np.array([term in prior.pinned for term in terms], bool)
    pins = np.array([prior.pinned.get(term, 0.0) for term in terms])
    own, rest = share * is_free, (1 - share) * is_free
    from_news, from_prior = own * polarity, np.where(is_pinned, pins, rest * believed.polarity)
    total = from_news + from_prior

    own_support = z * z / (z * z + 16) * (z * polarity > 0)
    supported = np.abs(from_news) * own_support + np.abs(from_prior) * believed.support
    support = np.where(is_pinned, 1, ratio(supported, np.abs(from_news) + np.abs(from_prior)).clip(0, 1))
    error = np.hypot(own * of_terms(learned.error), rest * believed.error)
    # A word list has no directions or slopes, and a small corpus has too few pairs to learn them from.
    grammar_share = usual if prior.origin == "starter" else 1.0
    direction = np.where(is_believed & (grammar_share < 0.5), believed.direction, of_terms(learned.direction))
    slope = np.where((rows < 0) | (grammar_share < 0.5), believed.slope, of_terms(learned.slope))
    direction = np.where(rows < 0, believed.direction, direction) * is_free
    slope = slope * is_free

    origin = np.where(of_terms(learned.is_mainly_own) | (polarity == 0), "guiding", "disseminated")
    origin = np.where(
        (np.abs(from_prior) > np.abs(from_news)) | ((share < 0.5) & (polarity == 0)), prior.origin, origin
    )
    texts = of_terms(evidence["text"])
    table = {
        "term": pa.array(terms, pa.string()),
        "text": pa.array(
            [text or belief.text or term for text, belief, term in zip(texts, beliefs, terms, strict=True)],
            pa.string(),
        ),
        "polarity": total,
        "low": (total - 1.96 * error).clip(-1, 1),
        "high": (total + 1.96 * error).clip(-1, 1),
        "support": support,
        "origin": pa.array(np.where(is_pinned, "pinned", origin), pa.string()),
        "documents": of_terms(evidence["documents"]),
        "mean_move": pa.array(of_terms(evidence["mean_move"]), mask=rows < 0),
        "reports_move": of_terms(learned.reports_move) | believed.reports_move.astype(bool),
        "direction": direction,
        "slope": slope,
        "prior": from_prior,
        "scale": own * of_terms(learned.scale),
    }
    return pa.table(table).filter(is_pinned | (np.abs(total) >= _WEAKEST) | (direction != 0) | (slope != 0))
