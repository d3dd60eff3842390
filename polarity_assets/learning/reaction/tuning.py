"""The method's global constants. No term has one of its own. docs/quality.md says how they were chosen."""

from dataclasses import dataclass

SHRINKAGE = 20.0
"""Every term is taken to have this many more news items, with no reaction."""


@dataclass(frozen=True)
class Tuning:
    # A word's own evidence.
    saturation: float = 0.45
    """The mean reaction, in spreads, at which a word reaches tanh(1) of full strength."""
    noise_z: float = 0.7
    """Evidence within this many standard errors of zero counts for nothing."""
    seed_z: float = 3.0
    """From here on, a word passes polarity to the words around it."""

    # The texts that a word appears in.
    context_weight: float = 0.15
    """How much they count beside prices, for a word's strength."""
    context_sign_weight: float = 1.2
    """And for its sign."""

    # The words that are used as it is.
    dimensions: int = 100
    neighbours: int = 15
    neighbour_min_count: float = 80.0
    neighbour_share: float = 0.65
    """The part of a word's strength that is its neighbours' strength."""
    neighbour_sign_weight: float = 2.0
    figure_boost: float = 0.4
    """How much stronger a word is for being followed by figures."""
    floor: float = 0.015

    # Phrases.
    direction_rate: float = 0.05
    """A direction is a comparative, or is followed by a figure, at least this often."""
    direction_strength: float = 0.28
    reversing_z: float = 2.0
    reversing_polarity: float = 0.2
    """A noun this negative reverses directions, unless the evidence says that it does not."""
    reversal_strength: float = 0.7
    phrase_z: float = 2.5
    phrase_gain: float = 1.2
    """A phrase's polarity for each spread of mean reaction."""
    phrase_floor: float = 0.4
    """A phrase keeps this much of its words' polarity, unless its reactions clearly have the other sign."""

    most_sources: int = 8
    """For each route, the guiding terms that a word's borrowed polarity is credited to."""
