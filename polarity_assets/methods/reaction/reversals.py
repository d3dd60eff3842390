"""Direction times object: finds the directions, and the nouns that reverse them, as "cost" does "rise"."""

import numpy as np

from polarity_assets.methods.reaction.evidence import CLEAR_Z
from polarity_assets.methods.reaction.passages import Passages
from polarity_assets.methods.reaction.tuning import Tuning
from polarity_assets.text.tokens import PHRASE_REACH
from polarity_assets.text.word_table import with_word_at

# A noun seen this often beside a direction is paired with them all, the others only as the news pairs them.
_OFTEN = 20
_FEWEST_USES = 6


def reversals(polarity: np.ndarray, passages: Passages, tuning: Tuning) -> np.ndarray:
    """Pairs of a direction and a noun that reverses it, as places in the vocabulary."""
    is_direction = (
        (passages.figure_rate > tuning.direction_rate)
        & (np.abs(polarity) > tuning.direction_strength)
        & (passages.count >= _FEWEST_USES)
        & ~passages.is_only_noun
    )
    direction, noun = _directions_by_nouns(passages, is_direction)
    if not len(direction) or not tuning.reversal_strength:
        return np.zeros((0, 2), np.intp)
    z = _agreement(direction, noun, polarity, passages)
    reverses = (z < -tuning.reversing_z) & (np.abs(polarity) < 0.4)
    # Less evidence will do for a noun that is mildly negative itself.
    reverses |= (
        (z < -tuning.reversing_z / 3) & (polarity < -tuning.reversing_polarity / 3) & (polarity > -0.2)
    )
    reverses |= passages.is_only_noun & (polarity < -tuning.reversing_polarity) & (z < CLEAR_Z)

    sightings = passages.sum_by(passages.word[noun], passages.weight[noun])
    direction, noun = passages.word[direction], passages.word[noun]
    seen = reverses[noun]
    common = np.flatnonzero(reverses & (sightings >= _OFTEN))
    all_pairs = np.dstack(np.meshgrid(np.flatnonzero(is_direction), common)).reshape(-1, 2)
    return np.vstack([np.column_stack([direction, noun])[seen], all_pairs])


def _directions_by_nouns(passages: Passages, is_direction: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    directions, nouns = [], []
    is_object = passages.can_be("NOUN") & ~is_direction
    places = np.flatnonzero(is_direction[passages.word])
    for distance in range(1, PHRASE_REACH + 1):
        for step in (distance, -distance):
            direction = with_word_at(passages.phrase, places, step)
            directions.append(direction[is_object[passages.word[direction + step]]])
            nouns.append(directions[-1] + step)
    return np.concatenate(directions), np.concatenate(nouns)


def _agreement(
    direction: np.ndarray, noun: np.ndarray, polarity: np.ndarray, passages: Passages
) -> np.ndarray:
    """For each noun, the z-score of the slope of its news' tone on the polarity of the direction beside it.

    The tone is the price reaction and the score of the passage's other strong words, equally weighted.
    """
    value = (polarity * (np.abs(polarity) > 0.5))[passages.word] * passages.presence
    passage, repeats = passages.passage[direction], passages.repeats
    score = np.bincount(passages.passage, value)[passage]
    rest = np.tanh(score - value[direction] * repeats[direction] - value[noun] * repeats[noun])
    tone = (_standardised(rest) + _standardised(passages.reaction_to[passage])) / 1.6
    weight = passages.weight[direction] * passages.presence[direction]
    moved, nouns = polarity[passages.word[direction]], passages.word[noun]
    return passages.sum_by(nouns, weight * moved * tone) / np.sqrt(
        passages.sum_by(nouns, weight * moved**2) + 1
    )


def _standardised(values: np.ndarray) -> np.ndarray:
    return values / max(0.1, values.std())
