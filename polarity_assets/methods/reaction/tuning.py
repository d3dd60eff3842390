"""The method's constants. No term has one of its own. docs/quality.md says how they were chosen."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tuning:
    """Reactions are in units of their spread over all news."""

    # Which runs of words are real phrases.
    min_phrase_weight: float = 6.0
    """The fewest news items that hold one."""
    min_cohesion: float = 5.0
    """How many times more often than by chance its parts come together."""

    # Pooling.
    saturation: float = 0.6
    """The mean reaction at which a well-known term's evidence reaches tanh(1) of the most."""
    half_error: float = 0.15
    """A term whose mean has this standard error has half of the full weight."""
    ridge: float = 20.0
    vector_weight: float = 0.7
    """Of the word vectors in the regression, beside the entailment model's states."""
    own_share: float = 0.25
    """The most that a term's own evidence counts beside that of the terms like it."""
    phrase_share: float = 0.5
    """And a phrase's, beside that of its words."""
    agreement: float = 1.0
    """What a term gains where its own reactions bear out its meaning."""
    known_error: float = 0.015
    """A term with no reaction, and a standard error this small, borrows half as much."""
    unseen: float = 0.7
    """How much a term that has next to no news of its own still borrows."""

    # From sureness to polarity.
    threshold: float = 0.6
    """A term with less sureness than this is neutral."""
    width: float = 3.0
    power: float = 0.85

    phrase_change: float = 0.2
    """A phrase is a term if its polarity is this far beyond what its words give."""
    reversing_polarity: float = 0.25
    """A noun this negative reverses directions, unless its evidence says that it does not."""
