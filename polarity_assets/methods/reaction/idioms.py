"""Finds the phrasal verbs, in which "up" or "down" says little: "set up", "step down"."""

import numpy as np

from polarity_assets.methods.reaction.passages import Passages
from polarity_assets.text import marks
from polarity_assets.text.word_table import with_word_at

_FEWEST_USES = 3.0
# "Go down" is too small a part of the uses of "go" to be a verb of its own.
_LEAST_SHARE = 0.025
# "Profit up 5%" measures something, and so does "edge up", whose verb is polar.
_HIGHEST_FIGURE_RATE = 0.15
_STRONGEST_VERB = 0.25


def phrasal_verbs(polarity: np.ndarray, passages: Passages) -> np.ndarray:
    """Pairs of a verb and its particle, as places in the vocabulary."""
    size, word = len(passages.vocabulary), passages.word
    particles = np.flatnonzero(np.isin(passages.vocabulary, ("up", "down"))[word])
    first = with_word_at(passages.phrase, particles, -1) - 1
    keys, pair = np.unique(word[first].astype(np.int64) * size + word[first + 1], return_inverse=True)
    verb, particle = np.divmod(keys, size)
    uses = np.bincount(pair, passages.weight[first])
    figures = np.bincount(pair, passages.weight[first] * passages.marked(marks.BEFORE_FIGURE)[first + 1])
    found = (
        (uses >= np.maximum(_FEWEST_USES, _LEAST_SHARE * passages.count[verb]))
        & (figures < _HIGHEST_FIGURE_RATE * uses)
        & (np.abs(polarity[verb]) < _STRONGEST_VERB)
        & passages.can_be("VERB")[verb]
    )
    return np.column_stack([verb, particle])[found]
