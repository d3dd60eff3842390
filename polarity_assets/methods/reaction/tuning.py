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

    # What like words say of a term.
    saturation: float = 0.4
    """The mean reaction at which a word's evidence reaches tanh(1) of the most."""
    half_error: float = 0.15
    """A word whose mean has this standard error has half of the full weight."""
    ridge: float = 20.0
    vector_weight: float = 0.5
    """Of the word vectors in the regression, beside the models' readings."""

    # What its own reactions say.
    agreeing_z: float = 1.6
    """With this many standard errors, they mostly bear out its meaning, or contradict it."""
    agreement: float = 0.5
    """The share of its meaning that they then add, or take off."""
    least_reaction: float = 0.016
    """A common word's mean is this far from zero because of its topics alone."""
    large_reaction: float = 0.2
    own_weight: float = 2.5
    phrase_weight: float = 5.0
    """The sureness that the largest reactions give a word, and a phrase."""

    # From sureness to polarity.
    threshold: float = 0.25
    """A term with less sureness than this is neutral."""
    width: float = 4.3

    phrase_change: float = 0.2
    """A phrase is a term if its polarity is this far beyond what its words give."""
    reversing_polarity: float = 0.25
    """A noun this negative reverses directions, unless its evidence says that it does not."""
