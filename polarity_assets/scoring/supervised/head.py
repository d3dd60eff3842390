"""The few numbers that turn an encoder's states and a dictionary's score into a score."""

from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import Ridge
from sklearn.model_selection import GroupKFold, cross_val_predict

from polarity_assets.fuzzy import POLARITY

_DICTIONARY_WEIGHT = 0.5
_JOINED_WEIGHT = 6
# A strong penalty keeps what the encoder and the dictionary agree on, and drops the dictionary's quirks.
_PENALTY_PER_ROW = 0.3
# A head to start from holds as firmly as if this many rows had been seen.
_ROWS_OF_A_START = 15_000
_NEUTRAL_BELOW = 1 / POLARITY.level(9).top
# For a dictionary that calls nearly all news neutral, or nearly none.
_NEUTRAL_SHARES = (0.1, 0.6)


@dataclass
class Head:
    """score = tanh(stretch × (states · weights + intercept + 0.5 d)), where d is the dictionary's score."""

    weights: np.ndarray
    intercept: float
    stretch: float

    def score(self, states: np.ndarray, dictionary_scores: np.ndarray) -> np.ndarray:
        context = states @ self.weights + self.intercept
        return np.tanh(self.stretch * (context + _DICTIONARY_WEIGHT * dictionary_scores))


def fit_head(
    states: np.ndarray, dictionary_scores: np.ndarray, own_rows: np.ndarray, start: Head | None
) -> tuple[Head, np.ndarray]:
    """The head, and each row's context as fitted without the row's fifth of the rows.

    `own_rows` has each row's own number or, for two joined headlines, that of the target's headline alone.
    With d′ the dictionary's score there, the weights are a ridge regression on 1.5 d′ − 0.5 d, so that the
    sum in the score comes to 1.5 d′ whatever is said of the other company. They are shrunk towards those
    of `start`, or else towards 0.
    """
    states, is_single = states.astype(float), own_rows == np.arange(len(states))
    lessons = (1 + _DICTIONARY_WEIGHT) * dictionary_scores[own_rows] - _DICTIONARY_WEIGHT * dictionary_scores
    weights = start.weights if start else np.zeros(states.shape[1])
    known, weighing = states @ weights, {"sample_weight": np.where(is_single, 1, _JOINED_WEIGHT)}
    ridge = Ridge(_PENALTY_PER_ROW * (_ROWS_OF_A_START if start else is_single.sum()))
    added = cross_val_predict(
        ridge, states, lessons - known, groups=own_rows, cv=GroupKFold(), params=weighing
    )
    weights = weights + ridge.fit(states, lessons - known, **weighing).coef_
    return _calibrated(weights, states[is_single], dictionary_scores[is_single]), known + added


def _calibrated(weights: np.ndarray, states: np.ndarray, dictionary_scores: np.ndarray) -> Head:
    """Puts the median text that the dictionary calls neutral at 0, and gives that label to as many texts."""
    sums = states @ weights + _DICTIONARY_WEIGHT * dictionary_scores
    strengths = np.abs(dictionary_scores)
    neutral_share = np.clip(np.mean(strengths < _NEUTRAL_BELOW), *_NEUTRAL_SHARES)
    centre = np.median(sums[strengths <= np.quantile(strengths, neutral_share)])
    stretch = np.arctanh(_NEUTRAL_BELOW) / np.quantile(np.abs(sums - centre), neutral_share)
    return Head(weights, -float(centre), float(stretch))
