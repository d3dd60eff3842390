"""A dictionary as a step of a scikit-learn pipeline."""

from pathlib import Path
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from polarity_assets.api.scorers import loaded
from polarity_assets.api.texts import scores_and_counts
from polarity_assets.scoring.dictionary import Dictionary


class DictionaryTransformer(TransformerMixin, BaseEstimator):
    """Turns each text into two features: its `score`, and the number of `terms` that it matched.

    `dictionary` is a Dictionary or a path that `Dictionary.load` reads, and the default is the starter.
    Fitting only loads it, so a model tested on past news needs a dictionary from before that news.
    X is a sequence of texts or a table, as for `polarity_assets.score`.

    >>> make_pipeline(DictionaryTransformer(), LogisticRegression()).fit(headlines, labels)
    """

    def __init__(self, dictionary: Dictionary | str | Path | None = None, column: str | None = None) -> None:
        self.dictionary = dictionary
        self.column = column

    def fit(self, X: Any, y: Any = None) -> Self:
        self.dictionary_ = Dictionary.starter() if self.dictionary is None else loaded(self.dictionary)
        return self

    def transform(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return np.column_stack(scores_and_counts(self.dictionary_, X, None, self.column))

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        return np.array(["score", "terms"], object)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.one_d_array = tags.input_tags.allow_nan = True
        return tags
