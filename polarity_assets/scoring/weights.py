"""How much each term of a text counts. docs/quality.md says how these were chosen."""

from typing import NamedTuple


class Weights(NamedTuple):
    # By what was matched. A word on its own weighs 1.
    phrase: float = 1.1
    pair: float = 0.9
    """A direction with its object."""
    figures: float = 2.2
    negated: float = 0.5
    """A negated term has the opposite sign, and a negative one this much weight: "not bad" is not "good"."""

    # Values that no one term has.
    undone: float = 0.5
    """Of a thing that is over: "dismisses lawsuit", "scraps merger"."""
    least_direction: float = 0.7
    """The least strength of a direction beside its object, since "narrows" has none by itself."""

    # By where it stands.
    later_sentence: float = 0.9
    prepositional: float = 0.7
    """In a phrase that opens with "on", "with", "to" or the like."""
    contrast: float = 1.3
    """In a clause that opens with "but", "while" or a colon."""
    aside: float = 0.7
    """In one that opens with "as" or "after"."""
    concession: float = 0.4
    """In one that opens with "despite" or "although"."""
    other_clause: float = 0.4
    """In a clause without the company, in a text that names it."""
    source: float = 0.15
    """In a text that names the company only as its source."""

    neutral_words: float = 5.0
    """Every text is taken to have this many more words, which say nothing."""
    stretch: float = 5.5
