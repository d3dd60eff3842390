"""The method's global constants. No term has one of its own. docs/quality.md says how they were chosen."""

from dataclasses import dataclass

SHRINKAGE = 20.0
"""Every term is taken to have this many more news items, with no reaction."""
LEAST_OWN_SHARE = 0.02
"""A term's own reactions always count a little, since what it borrows is stored as a multiple of them."""


@dataclass(frozen=True)
class Tuning:
    # A word's own evidence.
    saturation: float = 0.55
    """The mean reaction, in spreads, at which a word reaches tanh(1) of full strength."""
    noise_z: float = 0.7
    """Evidence within this many standard errors of zero counts for nothing."""
    seed_z: float = 3.5
    """From here on, a word passes polarity to the words around it."""

    # The texts that a word appears in.
    context_weight: float = 0.1
    """How much they count beside prices, for a word's strength."""
    context_sign_weight: float = 1.2
    """And for its sign."""

    # The words that are used as it is.
    dimensions: int = 100
    neighbours: int = 15
    neighbour_min_count: float = 80.0
    neighbour_share: float = 0.75
    """The part of a word's strength that is its neighbours' strength."""
    figure_boost: float = 0.3
    """How much stronger a word is for being followed by figures."""

    # The words that mean much the same.
    meaning_ridge: float = 5.0
    meaning_threshold: float = 0.7
    """A word must lean by this many spreads to gain anything."""
    meaning_gain: float = 0.16
    """The most that its meaning adds to a word's polarity."""
    meaning_share: float = 0.2
    """The part of the polarity from the news that makes way for it."""
    floor: float = 0.03
    """Every word loses this much of its strength, so that the faintest are no terms."""

    # Phrases.
    direction_rate: float = 0.05
    """A direction is a comparative, or is followed by a figure, at least this often."""
    direction_strength: float = 0.2
    reversing_z: float = 3.0
    reversing_polarity: float = 0.12
    """A noun this negative reverses directions, unless the evidence says that it does not."""
    reversal_strength: float = 0.7
    particle_share: float = 0.3
    """How much of its polarity "up" keeps in "set up"."""
    phrase_z: float = 2.5
    phrase_gain: float = 1.2
    """A phrase's polarity for each spread of mean reaction."""
    phrase_floor: float = 0.4
    """A phrase keeps this much of its words' polarity, unless its reactions clearly have the other sign."""

    most_sources: int = 8
    """For each route, the guiding terms that a word's borrowed polarity is credited to."""
