"""Direction times object: which words move a thing, and for which things a rise is bad."""

import numpy as np
import pyarrow as pa

from polarity_assets.methods.meanings import readings_of
from polarity_assets.methods.reaction.evidence import Evidence, ratio
from polarity_assets.methods.reaction.tuning import Tuning
from polarity_assets.text.grammar import PARTICLES
from polarity_assets.text.lemmas import look_up

# What the news of one pair of words has in common besides them, in spreads of reaction.
_PAIR_NOISE = 0.2
# A noun whose slope is this many spreads of reaction is clearly of its kind.
_STEEP = 0.2
_RIDGE = 3.0
_OWN_Z = 2.0
# A noun with a gentler slope is no object: the direction beside it keeps its own polarity.
_LEAST_REVERSING, _LEAST_ORDINARY = 0.1, 0.45
_CONTRADICTED = -0.1


def direction_words(evidence: Evidence) -> list[str]:
    return [evidence.terms[at] for at in np.flatnonzero(readings_of(evidence.terms).direction)]


def directions_and_slopes(
    evidence: Evidence, polarity: np.ndarray, pairs: pa.Table, tuning: Tuning
) -> tuple[np.ndarray, np.ndarray]:
    """For each term, its direction and its slope, either of which may be 0. `pairs` is direction_pairs.sql.

    A noun's own slope is the mean of direction × reaction over the pairs that it is in, each weighted by
    1 / (error² + 0.2²). A ridge regression on how the entailment model reads "rising" and "falling" with the
    noun carries that to nouns like it, and the noun's own slope takes over beyond two standard errors.
    """
    readings, size = readings_of(evidence.terms), len(polarity)
    word, thing = (evidence.places(pairs[side].to_pylist()) for side in ("direction", "object"))
    is_object = readings.rising.any(axis=1) & (readings.direction == 0)
    is_pair = (word >= 0) & (thing >= 0) & is_object[thing]
    word, thing = word[is_pair], thing[is_pair]
    reaction, error, uses = (pairs[name].to_numpy()[is_pair] for name in ("polarity", "error", "weight"))

    precision = 1 / (error**2 + _PAIR_NOISE**2)
    total = np.bincount(thing, precision, size)
    mean = ratio(np.bincount(thing, precision * readings.direction[word] * reaction, size), total)
    own, z = np.tanh(mean / _STEEP), mean * np.sqrt(total)
    weight = total / (total + tuning.half_error**-2)
    features = np.column_stack([readings.rising, 3 * polarity.clip(max=0), np.ones(size)])
    gram = (features.T * weight) @ features + _RIDGE * np.eye(features.shape[1])
    fitted = features @ np.linalg.solve(gram, features.T @ (weight * own))
    slope = fitted + 0.8 * (1 - _OWN_Z**2 / np.maximum(z * z, _OWN_Z**2)) * (own - fitted)
    # More of a bad thing is bad, unless its own pairs clearly say otherwise.
    is_bad = (polarity < -tuning.reversing_polarity) & (z < _OWN_Z)
    slope = np.where(is_bad, np.minimum(slope, polarity), slope).clip(-1, 1) * is_object
    slope *= (slope < -_LEAST_REVERSING) | (slope > _LEAST_ORDINARY)

    # "Suffer" seems to lessen the bad things that follow it, yet its news is bad. So it is no direction.
    objects = np.bincount(word, uses * np.sign(slope[thing]), size) / (np.bincount(word, uses, size) + 2)
    direction = readings.direction * (readings.direction * objects * polarity > _CONTRADICTED)
    _extend_to_phrases(evidence, polarity, direction, slope, is_object, tuning)
    return direction, slope


def _extend_to_phrases(
    evidence: Evidence,
    polarity: np.ndarray,
    direction: np.ndarray,
    slope: np.ndarray,
    is_object: np.ndarray,
    tuning: Tuning,
) -> None:
    """A phrase such as "record high" is a direction, and one such as "revenue forecast" a good thing.

    A bad phrase that ends in any other noun, or in a number as "chapter 11" does, is a bad thing.
    """
    is_bad = polarity < -tuning.reversing_polarity
    is_plain = (np.abs(polarity) < tuning.reversing_polarity) | (slope > 0)
    is_subject = (slope < 0) | ((slope > 0) & ~is_bad)
    for at in np.flatnonzero(evidence["is_phrase"] & (polarity != 0)):
        words = evidence.terms[at].split()
        places = [place for place in evidence.places(words) if place >= 0]
        last = places[-1] if places else at
        if moving := [place for place in places if direction[place]]:
            word = evidence.terms[moving[-1]]
            is_level = "ADJ" in look_up(word).parts_of_speech and word not in PARTICLES
            has_object = is_subject[places].any() or is_object[last]
            direction[at] = direction[moving[-1]] * (is_level and not has_object)
        elif slope[last] > 0:
            slope[at] = slope[last] * is_plain[places].all()
        elif is_bad[at] and (words[-1].isdigit() or is_object[last]):
            slope[at] = polarity[at]
