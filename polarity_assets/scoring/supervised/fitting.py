"""Fits a recipe to labelled headlines."""

from dataclasses import replace
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np

from polarity_assets.scoring.supervised.folds import assign_folds
from polarity_assets.scoring.supervised.headlines import Headlines
from polarity_assets.scoring.supervised.kernels import Kernel, kernel_sum
from polarity_assets.scoring.supervised.learners import KernelRidge, Learner, Nystroem, SupportVectors
from polarity_assets.scoring.supervised.metric import cosine_interval, cosine_score
from polarity_assets.scoring.supervised.model import Model, Summary
from polarity_assets.scoring.supervised.recipes import Recipe
from polarity_assets.scoring.supervised.search import KernelSum, nested_search

MOST_EXACT_ROWS = 3000
"""Beyond this, the kernel is kept only against a sample of LANDMARKS rows."""
LANDMARKS = 2000


class Fitted(NamedTuple):
    model: Model
    held_out_predictions: np.ndarray


def fit_recipe(recipe: Recipe, headlines: Headlines, labels: np.ndarray, seed: int | None) -> Fitted:
    groups = headlines.groups()
    folds = assign_folds(groups, seed)
    rows = {name: matrix for view in recipe.views for name, matrix in view.fit_rows(headlines).items()}

    kind: type[Learner] = KernelRidge if recipe.features == "blend" else SupportVectors
    basis = np.arange(len(labels))
    if len(labels) > MOST_EXACT_ROWS:
        kind, basis = Nystroem, np.random.default_rng(seed).choice(basis, LANDMARKS, replace=False)
    basis_rows = {name: matrix[basis] for name, matrix in rows.items()}

    # Candidate sums differ only in their weights, so their terms are kept wherever there is room.
    @lru_cache(maxsize=len(recipe.candidates[0]))
    def unweighted(kernel: Kernel) -> np.ndarray:
        return kernel_sum([kernel], rows, basis_rows)

    def learner_for(kernels: KernelSum) -> Learner:
        if kind is Nystroem:
            matrix = kernel_sum(kernels, rows, basis_rows, np.float32)
        else:
            matrix = reduce(np.add, (each.weight * unweighted(replace(each, weight=1)) for each in kernels))
        return kind(matrix, basis, labels, folds)

    found = nested_search(recipe.candidates, recipe.cs, learner_for)
    weights, intercept = found.solution
    # At least one row stays, so that labels which all lie within the SVR's margin still give a model.
    support = np.union1d(np.flatnonzero(weights), [0])
    low, high = cosine_interval(labels, found.predictions, groups)
    summary = Summary(
        rows=len(labels),
        cosine=cosine_score(labels, found.predictions),
        low=low,
        high=high,
        features=recipe.features,
        kernel=recipe.kernel,
        encoder=recipe.encoder,
        inputs=recipe.inputs,
        learner=kind.description,
        parameters={"C": found.c, **_parameters(found.kernels)},
    )
    kept = {name: matrix[support] for name, matrix in basis_rows.items()}
    model = Model(recipe.views, list(found.kernels), kept, weights[support], intercept, summary)
    return Fitted(model, found.predictions)


def _parameters(kernels: KernelSum) -> dict[str, float]:
    return kernels[0].parameters() if len(kernels) == 1 else {each.view: each.weight for each in kernels}
