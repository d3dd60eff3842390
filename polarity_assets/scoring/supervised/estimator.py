"""The headline scorer as a scikit-learn estimator."""

from pathlib import Path
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted

from polarity_assets.progress import log
from polarity_assets.scoring.dictionary import Dictionary
from polarity_assets.scoring.supervised import encoder as pretrained
from polarity_assets.scoring.supervised.fitting import fit_recipe
from polarity_assets.scoring.supervised.headlines import Headlines, InputError
from polarity_assets.scoring.supervised.metric import cosine_score
from polarity_assets.scoring.supervised.model import Model
from polarity_assets.scoring.supervised.model_file import load_model, save_model
from polarity_assets.scoring.supervised.recipes import blend_recipe, paper_recipe
from polarity_assets.scoring.supervised.starter import STARTER, starter_head
from polarity_assets.scoring.supervised.teaching import teach
from polarity_assets.scoring.supervised.views import ContextScores
from polarity_assets.settings.scorer import settle_choice

FEWEST_HEADLINES = 10
MOST_ROWS = 250_000
_WORD_LABELS = {"positive": 1.0, "neutral": 0.0, "negative": -1.0}


class HeadlineScorer(RegressorMixin, BaseEstimator):
    """Predicts a headline's sentiment towards a company, in [-1, 1], as Σ weightᵢ K(headline, headlineᵢ).

    X holds texts, (text, company) pairs, or the columns `text` and `company`. `fit(X)` makes a context
    scorer, which the dictionary teaches. `fit(X, y)` learns from labels, and tunes itself by nested
    cross-validation, grouped by headline. All its features but the blend are those of Rotim, Tutek and
    Šnajder (2017), "TakeLab at SemEval-2017 Task 5".

    Parameters
    ----------
    features : "auto", "blend", "bernoulli", "tfidf", "characters", "wem" or "fwem"
    kernel : "auto", "linear", "rbf", "cosine", "spectrum" or "subsequence"
    vectors : "auto", a word2vec or GloVe file, a home's folder, or a pretrained model's name or folder
    encoder : "auto", "none", or a pretrained model's name or folder
    dictionary : "starter", "none", a dictionary's file or a Dictionary
    start : "auto", "starter", "none", a context scorer's file or its Model. What the fit starts from.
        "auto" is the starter, if the encoder is "auto" too and there is a dictionary.
    random_state : int or None. Seeds the folds.

    Attributes
    ----------
    model_ : what `save` writes.
    summary_ : the cross-validated `cosine`, its interval `low` to `high`, and the chosen `parameters`.
    cv_predictions_ : each training row's score by a model that was fitted and tuned without it.
        Only with labels.
    """

    def __init__(
        self,
        features: str = "auto",
        kernel: str = "auto",
        *,
        vectors: str | Path = "auto",
        encoder: str | Path = "auto",
        dictionary: str | Path | Dictionary = "starter",
        start: str | Path | Model = "auto",
        random_state: int | None = 0,
    ) -> None:
        self.features = features
        self.kernel = kernel
        self.vectors = vectors
        self.encoder = encoder
        self.dictionary = dictionary
        self.start = start
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> HeadlineScorer:
        """`y` holds numbers in [-1, 1], or the words positive, neutral and negative."""
        if y is None:
            self.model_ = self._taught(Headlines.of(X))
        else:
            self.model_, self.cv_predictions_ = self._trained(Headlines.of(X).beginnings(), _labels(y))
        self.summary_ = self.model_.summary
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

    def _taught(self, news: Headlines) -> Model:
        if (self.features, self.kernel, self.vectors) != ("auto", "auto", "auto"):
            raise InputError("Features, kernels and vectors are for labels. Give labels, or leave them out.")
        if self.encoder == "none" or (dictionary := self._dictionary()) is None:
            raise InputError("With no labels, a dictionary teaches an encoder. Neither can be 'none'.")
        pretrained.require_encoder_extra("Training with no labels")
        encoder = (
            pretrained.QUICK_ENCODER if self.encoder == "auto" else pretrained.model_reference(self.encoder)
        )
        if self.start == "auto":
            is_shared = encoder == pretrained.QUICK_ENCODER
            head = starter_head(dictionary.last_month) if is_shared else None
            return teach(news, dictionary, encoder, head, self.random_state)
        start = self._start()
        if start and _context_of(start).model != encoder:
            raise InputError(f"The start reads with {start.summary.encoder}. Name that as the encoder too.")
        model = teach(
            news, dictionary, encoder, _context_of(start).head if start else None, self.random_state
        )
        model.last_month = _latest(dictionary, start)
        return model

    def _trained(self, headlines: Headlines, labels: np.ndarray) -> tuple[Model, np.ndarray]:
        _check_enough(headlines, labels)
        # One order for any order of rows, since the solver and the sample of landmarks depend on it.
        keys = list(zip(headlines.texts, headlines.companies, labels, strict=True))
        order = np.array(sorted(range(len(keys)), key=keys.__getitem__))
        headlines, labels = headlines.take(order), labels[order]

        features, kernel = settle_choice(self.features, self.kernel)
        dictionary = start = None
        if features == "blend":
            dictionary, start = self._dictionary(), self._start()
            recipe = blend_recipe(str(self.encoder), str(self.vectors), dictionary, headlines)
            recipe = recipe.starting_from(_context_of(start)) if start else recipe
        else:
            recipe = paper_recipe(features, kernel, str(self.vectors), headlines)
        model, predictions = fit_recipe(recipe, headlines, labels, self.random_state)
        model.last_month = _latest(dictionary, start)
        return model, predictions[order.argsort()]

    def _start(self) -> Model | None:
        if isinstance(self.start, Model):
            return self.start
        if self.start == "auto":
            is_wanted = (
                self.encoder == "auto" and self.dictionary != "none" and pretrained.has_encoder_extra()
            )
            return load_model(STARTER) if is_wanted else None
        return None if self.start == "none" else load_model(self.start)

    def _dictionary(self) -> Dictionary | None:
        if isinstance(self.dictionary, Dictionary):
            return self.dictionary
        if self.dictionary == "none":
            return None
        return Dictionary.starter() if self.dictionary == "starter" else Dictionary.load(self.dictionary)


def _context_of(start: Model) -> ContextScores:
    if start.summary.features != "context" or not isinstance(view := start.views[0], ContextScores):
        raise InputError("The start was trained on labels. Name 'starter', or a model trained with none.")
    return view


def _latest(*sources: Dictionary | Model | None) -> str | None:
    """The last month that any of them knew, if each can say."""
    months = [source.last_month for source in sources if source is not None]
    return None if None in months else max(filter(None, months), default=None)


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
