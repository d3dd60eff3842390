"""Blends what a corpus taught with what was known before it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from polarity_assets.methods.reaction.estimates import Estimates
from polarity_assets.methods.reaction.evidence import Evidence, at_rows

# Between these z-scores, a term's own news takes over from the prior, however small the corpus.
_TAKES_OVER = (3.0, 6.0)
_LEAST_CREDIT = 0.05


class Belief(NamedTuple):
    polarity: float
    support: float
    error: float


@dataclass(frozen=True)
class Prior:
    origin: str
    beliefs: Mapping[str, Belief]
    weight: float
    """How many news items it is worth."""


NO_PRIOR = Prior("", {}, 0)


def corpus_shares(learned: Estimates, evidence: Evidence, items: float, prior: Prior) -> np.ndarray:
    """The part of each term's polarity that the corpus decides."""
    # News whose clearest words could be flukes is worth little, however much of it there is.
    items *= max(_LEAST_CREDIT, evidence.credibility**2)
    usual = items / (items + prior.weight) if prior.weight else 1
    z = at_rows(evidence.z, learned.row) * np.sign(learned.polarity)
    return np.interp(z, _TAKES_OVER, (usual, 1))
