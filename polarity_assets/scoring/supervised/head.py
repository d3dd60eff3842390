"""The few numbers that turn an encoder's states and a dictionary's score into a score."""

from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_predict

_PENALTY = 30.0
_DICTIONARY_SHARE = 0.3


@dataclass
class Head:
    """score = tanh(stretch × (0.7 context + 0.3 dictionary)), with context = states · weights + intercept."""

    weights: np.ndarray
    intercept: float
    stretch: float

    def context(self, states: np.ndarray) -> np.ndarray:
        return states.astype(float) @ self.weights + self.intercept

    def score(self, states: np.ndarray, dictionary_scores: np.ndarray) -> np.ndarray:
        return np.tanh(self.stretch * _mixed(self.context(states), dictionary_scores))


def fit_head(states: np.ndarray, lessons: np.ndarray, start: Head | None) -> tuple[Head, np.ndarray]:
    start = start or Head(np.zeros(states.shape[1]), 0.0, 1.0)
    known, ridge = start.context(states), Ridge(_PENALTY)
    held_out = known + cross_val_predict(ridge, states.astype(float), lessons - known)
    ridge.fit(states.astype(float), lessons - known)
    return Head(start.weights + ridge.coef_, start.intercept + float(ridge.intercept_), 1.5), held_out


def _mixed(context: np.ndarray, dictionary_scores: np.ndarray) -> np.ndarray:
    return (1 - _DICTIONARY_SHARE) * context + _DICTIONARY_SHARE * dictionary_scores
