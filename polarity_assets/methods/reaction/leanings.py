"""Which way a word leans by its meaning: "scandal" is like the words that prices fell on."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from polarity_assets.methods.meanings import meaning_vectors
from polarity_assets.methods.reaction.estimates import main_shares, ratio, scale_rows
from polarity_assets.methods.reaction.passages import Passages
from polarity_assets.methods.reaction.tuning import Tuning

# A word that is used this often teaches with half of the full weight.
_HALF_WEIGHT_COUNT = 100.0
# A noun more often names a sector that did well than says that something did.
_NOUN_POLARITY = 0.4
# Mild words teach nearly as much as strong ones, or all that is learned is "rise" against "fall".
_FLATTENING = 0.6
# From this correlation on, the regression is believed in full.
_FULL_SKILL = 0.25
_MOST_CREDITED = 400


@dataclass(frozen=True)
class Leanings:
    shares: sparse.csr_array
    """For each word, what its meaning adds to its polarity, with a column for each word that gave it."""
    z: np.ndarray
    credit: float
    """From 0 to 1: how well meanings foretell the polarity of a word that is left out."""


class Ridge:
    """A ridge regression on meaning, as far as it can be solved before its targets are known."""

    def __init__(self, z: np.ndarray, passages: Passages, tuning: Tuning) -> None:
        """`z` is of each word's own reactions, and is 0 for a word that has none."""
        vectors = meaning_vectors(passages.vocabulary)
        has_meaning = vectors.any(axis=1)
        weight = passages.count / (passages.count + _HALF_WEIGHT_COUNT) * (z != 0) * has_meaning
        teachers = vectors[weight > 0] * np.sqrt(weight[weight > 0, None])
        gram = teachers.T @ teachers + tuning.meaning_ridge * np.eye(vectors.shape[1])
        self.z, self.vectors, self.weight, self.solved = z, vectors, weight, np.zeros(vectors.shape)
        self.solved[has_meaning] = vectors[has_meaning] @ np.linalg.inv(gram)
        self.leverage = np.einsum("ij,ij->i", self.solved, vectors) * weight


def leanings(polarity: np.ndarray, ridge: Ridge, passages: Passages, tuning: Tuning) -> Leanings:
    """Regresses polarity on meaning. Each word is left out of the fit that it is read from."""
    size = len(polarity)
    vectors, weight, solved, leverage = ridge.vectors, ridge.weight, ridge.solved, ridge.leverage
    taught = np.sign(polarity) * np.abs(polarity) ** _FLATTENING
    taught *= np.where(passages.is_only_noun, _NOUN_POLARITY, 1)
    if not tuning.meaning_gain or np.count_nonzero(weight * taught) < 2:
        return Leanings(sparse.csr_array((size, size)), np.zeros(size), 0)
    target = taught - np.average(taught, weights=weight)

    lean = (solved @ (vectors.T @ (weight * target)) - leverage * target) / (1 - leverage)
    lean = _in_spreads(lean, weight)
    skill = np.average(lean * _in_spreads(target, weight), weights=weight)
    by_chance = 2 * np.linalg.norm(weight) / weight.sum()
    credit = float(np.clip((skill - by_chance) / _FULL_SKILL, 0, 1))

    beyond = np.sign(lean) * np.maximum(0, np.abs(lean) - tuning.meaning_threshold)
    added = credit * tuning.meaning_gain * np.tanh(beyond / 2)
    given = np.flatnonzero(added)
    # It is credited to words whose own reactions bear out what they taught.
    sureness = ridge.z * np.sign(taught) * (weight > 0)
    givers = np.argsort(-sureness, kind="stable")[: min(_MOST_CREDITED, np.sum(sureness > 0))]
    pulls = solved[given] @ (vectors[givers].T * (weight * taught)[givers])
    pulls[given[:, None] == givers] = 0
    pulls *= pulls * added[given, None] > 0
    if len(givers) > tuning.most_sources:
        sizes = np.abs(pulls)
        pulls *= sizes >= np.partition(sizes, -tuning.most_sources)[:, [-tuning.most_sources]]
    main = main_shares(sparse.csr_array(pulls), tuning.most_sources).tocoo()
    shares = sparse.csr_array((main.data, (given[main.row], givers[main.col])), (size, size))
    return Leanings(scale_rows(shares, ratio(added, shares.sum(axis=1))), credit * skill * lean, credit)


def _in_spreads(values: np.ndarray, weight: np.ndarray) -> np.ndarray:
    return ratio(values, np.sqrt(np.average(values**2, weights=weight)))
