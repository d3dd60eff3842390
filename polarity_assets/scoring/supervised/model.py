"""A trained scorer: a weighted sum of kernels with training headlines."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from polarity_assets.fuzzy import POLARITY
from polarity_assets.progress import progress_bar
from polarity_assets.scoring.dictionary import Dictionary, Share
from polarity_assets.scoring.supervised.headlines import Headlines, has_word
from polarity_assets.scoring.supervised.kernels import Kernel, Rows, kernel_sum
from polarity_assets.scoring.supervised.passages import text_scores
from polarity_assets.scoring.supervised.target import TARGET
from polarity_assets.scoring.supervised.views import View, WithDictionary

CONTEXT = "(context)"
_ROWS_AT_ONCE = 2048
PROBES = (
    ("Norvik shares rose after profits beat estimates", "Norvik"),
    ("Norvik gains as Talmar recalls cars and cuts its outlook", "Talmar"),
)
# Well above the rounding that differs between processors.
_PROBE_TOLERANCE = 0.01


@dataclass(frozen=True)
class Summary:
    """How a model was trained, and its cross-validated cosine with a 95% interval.

    The cosine is with the labels or, where there were none, with the dictionary's scores.
    """

    rows: int
    cosine: float
    low: float
    high: float
    features: str
    kernel: str
    encoder: str
    inputs: str
    learner: str
    parameters: dict[str, float]


@dataclass
class Model:
    views: list[View]
    kernels: list[Kernel]
    support: dict[str, Rows]
    weights: np.ndarray
    intercept: float
    summary: Summary
    probe_scores: list[float] = field(default_factory=list)
    last_month: str | None = None
    """No later news or price reached the model. None if that is not known."""

    levels = POLARITY.level(9)

    def __post_init__(self) -> None:
        self.probe_scores = self.probe_scores or self.predict(PROBES).tolist()

    @property
    def dictionary(self) -> Dictionary | None:
        return next((view.dictionary for view in self.views if isinstance(view, WithDictionary)), None)

    def predict(self, rows: Any) -> np.ndarray:
        """Scores in [-1, 1] for texts, (text, company) pairs or a data frame. A text with no word gets 0."""
        headlines = Headlines.of(rows)
        scores = np.zeros(len(headlines.texts))
        with progress_bar("Scoring", len(scores), "texts") as bar:
            for start in range(0, len(scores), _ROWS_AT_ONCE):
                chosen = slice(start, start + _ROWS_AT_ONCE)
                part = Headlines(headlines.texts[chosen], headlines.companies[chosen])
                scores[chosen] = self._text_scores(part)
                bar.update(len(part.texts))
        return scores

    def score(self, text: str, company: str | None = None) -> float:
        return float(self.predict([(text, company)])[0])

    def score_and_count(self, texts: Any, companies: Any = None) -> tuple[np.ndarray, np.ndarray]:
        """As a dictionary's. Any text with a word is evidence, and counts as 1."""
        texts = _listed(texts)
        targets = [companies] * len(texts) if isinstance(companies, str | None) else _listed(companies)
        headlines = Headlines.of(zip(texts, targets, strict=True))
        return self.predict(headlines), np.array(list(map(has_word, headlines.texts)), int)

    def explain(self, text: str, company: str | None = None) -> list[Share]:
        """The dictionary's shares, and one for all that the model adds to them. They sum to the score."""
        if not has_word(text):
            return []
        shares = [] if self.dictionary is None else self.dictionary.explain(text, company)
        rest = self.score(text, company) - sum(each.share for each in shares)
        blank: Any = None
        return [*shares, Share(CONTEXT, blank, blank, blank, rest)]

    def scores_as_when_trained(self) -> bool:
        """False if, say, other weights now go by the encoder's name."""
        return np.allclose(self.predict(PROBES), self.probe_scores, rtol=0, atol=_PROBE_TOLERANCE)

    def _text_scores(self, headlines: Headlines) -> np.ndarray:
        passages, rows = headlines.passages()
        scores, names_target = np.zeros(len(rows)), np.zeros(len(rows), bool)
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            chosen = range(start, min(start + _ROWS_AT_ONCE, len(rows)))
            part = passages.take(chosen)
            seen = {name: matrix for view in self.views for name, matrix in view.rows(part).items()}
            scores[chosen] = kernel_sum(self.kernels, seen, self.support) @ self.weights + self.intercept
            names_target[chosen] = [TARGET in text for text in part.masked]
        return text_scores(scores.clip(-1, 1), names_target, rows, len(headlines.texts))


def _listed(values: Any) -> list[Any]:
    return values.to_pylist() if hasattr(values, "to_pylist") else list(values)
