"""How much each term of a text counts. docs/quality.md says how these were chosen."""

from typing import NamedTuple


class Weights(NamedTuple):
    # By the rule that gave its value. Without one, a term weighs 1.
    figures: float = 2.2
    reversal: float = 0.6
    """Of a value that its object turned, since the object may be the wrong one."""
    negated: float = 0.6
    """A negated term has the opposite sign and this weight: "not bad" is not "good"."""

    # Values that no one term has.
    undone: float = 0.6
    """Of a thing that is over: "dismisses lawsuit", "scraps merger"."""
    least_direction: float = 0.8
    """The least strength of a direction beside its object, since "narrows" has none by itself."""

    # By where it stands.
    prepositional: float = 0.8
    """In a phrase that opens with "on", "with", "to" or the like."""
    contrast: float = 1.3
    """In a clause that opens with "but"."""
    aside: float = 0.8
    """In one that opens with "as" or "after"."""
    concession: float = 0.4
    """In one that opens with "despite" or "although"."""
    other_clause: float = 0.65
    """In a clause without the company, in a text that names it."""
    other_name: float = 0.3
    """In such a clause that names somebody else."""
    source: float = 0.1
    """In a text that names the company only as its source."""

    neutral_words: float = 8.0
    """Every text is taken to have this many more words, which say nothing."""
    stretch: float = 7.1
