"""Nested cross-validation in which each kernel matrix is computed once for all folds and all C."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from polarity_assets.progress import progress_bar
from polarity_assets.scoring.supervised.folds import OUTER_FOLDS, Folds, inner_folds, rows_in
from polarity_assets.scoring.supervised.kernels import Kernel
from polarity_assets.scoring.supervised.learners import Learner, Solution
from polarity_assets.scoring.supervised.metric import cosine_score

KernelSum = Sequence[Kernel]


class Outcome(NamedTuple):
    predictions: np.ndarray
    """Each row's prediction by a model that was fitted and tuned without the row's fold."""
    kernels: KernelSum
    c: float
    solution: Solution


def nested_search(
    candidates: Sequence[KernelSum], cs: Sequence[float], learner_for: Callable[[KernelSum], Learner]
) -> Outcome:
    """The final model is fitted on all rows, with the candidate whose inner scores have the best mean."""
    fold_scores, best_mean = np.full(OUTER_FOLDS, -np.inf), -np.inf
    fold_predictions: dict[int, np.ndarray] = {}
    with progress_bar("Cross-validating", len(candidates), "kernels") as bar:
        for kernels in candidates:
            learner = learner_for(kernels)
            folds, scores = learner.folds, _inner_scores(learner, cs)
            improved = np.flatnonzero(scores.max(axis=1) > fold_scores).tolist()
            for at in set(scores[improved].argmax(axis=1)):
                outers = [outer for outer in improved if scores[outer].argmax() == at]
                predicted = learner.held_out([frozenset((outer,)) for outer in outers], [cs[at]])
                fold_predictions.update(zip(outers, predicted, strict=True))
            fold_scores = np.maximum(fold_scores, scores.max(axis=1))
            means = scores.mean(axis=0)
            if means.max() > best_mean:
                best_mean, c = means.max(), cs[int(means.argmax())]
                chosen = (kernels, c, learner.fit(c))
            # Frees one kernel matrix before the next is made.
            del learner
            bar.update()
    predictions = np.empty(len(folds))
    for outer, lines in fold_predictions.items():
        predictions[folds == outer] = lines[0]
    return Outcome(predictions.clip(-1, 1), *chosen)


def _inner_scores(learner: Learner, cs: Sequence[float]) -> np.ndarray:
    """For each outer fold and c, the cosine of the predictions on all its inner folds together."""
    needed: list[Folds] = list(
        dict.fromkeys(inner | {outer} for outer in range(OUTER_FOLDS) for inner in inner_folds(outer))
    )
    predicted = dict(zip(needed, learner.held_out(needed, cs), strict=True))
    scores = []
    for outer in range(OUTER_FOLDS):
        lines = np.empty((len(cs), len(learner.labels)))
        for inner in inner_folds(outer):
            lines[:, rows_in(learner.folds, inner | {outer})] = predicted[inner | {outer}]
        inside = learner.folds != outer
        scores.append([cosine_score(learner.labels[inside], line[inside]) for line in lines])
    return np.array(scores)
