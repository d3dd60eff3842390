"""A trained scorer: a weighted sum of kernels with training headlines."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from polarity_assets.progress import progress_bar
from polarity_assets.scoring.supervised.headlines import Headlines, words_of
from polarity_assets.scoring.supervised.kernels import Kernel, Rows, kernel_sum
from polarity_assets.scoring.supervised.views import View

_ROWS_AT_ONCE = 2048
_PROBES = (
    ("Norvik shares rose after profits beat estimates", "Norvik"),
    ("Norvik gains as Talmar recalls cars and cuts its outlook", "Talmar"),
)
# Well above the rounding that differs between processors.
_PROBE_TOLERANCE = 0.01


@dataclass(frozen=True)
class Summary:
    """How a model was trained, and its cosine in nested cross-validation with a 95% interval."""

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

    def __post_init__(self) -> None:
        self.probe_scores = self.probe_scores or self.predict(_PROBES).tolist()

    def predict(self, rows: Any) -> np.ndarray:
        """Scores in [-1, 1] for texts, (text, company) pairs or a data frame. A text with no word gets 0."""
        headlines = Headlines.of(rows)
        scores = np.zeros(len(headlines.texts))
        worded = [row for row, text in enumerate(headlines.texts) if words_of(text)]
        with progress_bar("Scoring", len(worded), "texts") as bar:
            for start in range(0, len(worded), _ROWS_AT_ONCE):
                chosen = worded[start : start + _ROWS_AT_ONCE]
                part = headlines.take(chosen)
                seen = {name: rows for view in self.views for name, rows in view.rows(part).items()}
                scores[chosen] = kernel_sum(self.kernels, seen, self.support) @ self.weights + self.intercept
                bar.update(len(chosen))
        return scores.clip(-1, 1)

    def scores_as_when_trained(self) -> bool:
        """False if, say, other weights now go by the encoder's name."""
        return np.allclose(self.predict(_PROBES), self.probe_scores, rtol=0, atol=_PROBE_TOLERANCE)
