"""The headline scorer as a scikit-learn estimator."""

from pathlib import Path
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted

from polarity_assets.progress import log
from polarity_assets.scoring.dictionary import Dictionary
from polarity_assets.scoring.supervised.fitting import fit_recipe
from polarity_assets.scoring.supervised.headlines import Headlines, InputError
from polarity_assets.scoring.supervised.metric import cosine_score
from polarity_assets.scoring.supervised.model_file import save_model
from polarity_assets.scoring.supervised.recipes import Recipe, blend_recipe, paper_recipe
from polarity_assets.settings.scorer import settle_choice

FEWEST_HEADLINES = 10
MOST_ROWS = 250_000
_WORD_LABELS = {"positive": 1.0, "neutral": 0.0, "negative": -1.0}


class HeadlineScorer(RegressorMixin, BaseEstimator):
    """Predicts a headline's sentiment towards a company, in [-1, 1], as Σ weightᵢ K(headline, headlineᵢ).

    All features but the blend are those of Rotim, Tutek and Šnajder (2017), "TakeLab at SemEval-2017
    Task 5". `fit` tunes itself by nested cross-validation, grouped by headline. X holds texts,
    (text, company) pairs, or the columns `text` and `company`.

    Parameters
    ----------
    features : "auto", "blend", "bernoulli", "tfidf", "characters", "wem" or "fwem"
    kernel : "auto", "linear", "rbf", "cosine", "spectrum" or "subsequence"
    vectors : "auto", a word2vec or GloVe file, a home's folder, or a pretrained model's name or folder
    encoder : "auto", "none", or a pretrained model's name or folder. For the blend.
    dictionary : "starter", "none", a dictionary's file or a Dictionary. For the blend.
    random_state : int or None. Seeds the folds.

    Attributes
    ----------
    model_ : what `save` writes.
    summary_ : the cross-validated `cosine`, its interval `low` to `high`, and the chosen `parameters`.
    cv_predictions_ : each training row's score by a model that was fitted and tuned without it.
    """

    def __init__(
        self,
        features: str = "auto",
        kernel: str = "auto",
        *,
        vectors: str | Path = "auto",
        encoder: str | Path = "auto",
        dictionary: str | Path | Dictionary = "starter",
        random_state: int | None = 0,
    ) -> None:
        self.features = features
        self.kernel = kernel
        self.vectors = vectors
        self.encoder = encoder
        self.dictionary = dictionary
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> "HeadlineScorer":
        """`y` holds numbers in [-1, 1], or the words positive, neutral and negative."""
        headlines, labels = Headlines.of(X), _labels(y)
        _check_enough(headlines, labels)
        # One order for any order of rows, since the solver and the sample of landmarks depend on it.
        keys = list(zip(headlines.texts, headlines.companies, labels, strict=True))
        order = np.array(sorted(range(len(keys)), key=keys.__getitem__))
        headlines, labels = headlines.take(order), labels[order]
        self.model_, predictions = fit_recipe(self._recipe(headlines), headlines, labels, self.random_state)
        self.summary_ = self.model_.summary
        self.cv_predictions_ = predictions[order.argsort()]
        return self

    def predict(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return self.model_.predict(X)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The cosine between the labels and the predictions, which is the task's measure, rather than R²."""
        scale = 1 if sample_weight is None else np.sqrt(np.asarray(sample_weight, float))
        return cosine_score(_labels(y) * scale, self.predict(X) * scale)

    def save(self, path: str | Path) -> None:
        check_is_fitted(self)
        save_model(self.model_, path)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        return tags

    def _recipe(self, headlines: Headlines) -> Recipe:
        features, kernel = settle_choice(self.features, self.kernel)
        if features != "blend":
            return paper_recipe(features, kernel, str(self.vectors), headlines)
        return blend_recipe(str(self.encoder), str(self.vectors), self._dictionary(), headlines)

    def _dictionary(self) -> Dictionary | None:
        if isinstance(self.dictionary, Dictionary):
            return self.dictionary
        if self.dictionary == "none":
            return None
        return Dictionary.starter() if self.dictionary == "starter" else Dictionary.load(self.dictionary)


def _labels(given: Any) -> np.ndarray:
    advice = "Give numbers from -1 to 1, or the words positive, neutral and negative."
    try:
        labels = np.array([float(_WORD_LABELS.get(str(each).strip().lower(), each)) for each in given])
    except (TypeError, ValueError) as error:
        raise InputError(f"A label cannot be read ({error}). {advice}") from None
    if len(outside := labels[~(np.abs(labels) <= 1)]):
        raise InputError(f"{len(outside):,} labels are not within [-1, 1], such as {outside[0]:g}. {advice}")
    return labels


def _check_enough(headlines: Headlines, labels: np.ndarray) -> None:
    if len(labels) != len(headlines.texts):
        raise InputError(f"There are {len(headlines.texts)} texts and {len(labels)} labels. Give one each.")
    if len(labels) > MOST_ROWS:
        raise InputError(f"{len(labels):,} rows are more than the limit of {MOST_ROWS:,}. Train on a sample.")
    if (count := len(set(headlines.groups()))) < FEWEST_HEADLINES:
        raise InputError(
            f"Cross-validation needs at least {FEWEST_HEADLINES} different headlines, and there are {count}. "
            "Label more: a few hundred make a useful model."
        )
    if labels.min() == labels.max():
        raise InputError(f"Every label is {labels[0]:g}, so there is nothing to learn. Add other headlines.")
    if labels.min() >= 0:
        log.warning("No label is negative. If 0 means negative, write it as -1: here 0 means neutral.")
