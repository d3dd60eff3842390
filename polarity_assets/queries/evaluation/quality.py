"""How well a scorer's scores go with price moves, or with labels."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from polarity_assets.queries.evaluation.correlation import Correlation, pooled, spearman
from polarity_assets.sources.files.labelled import Labelled

REACTION, NEXT_DAYS, ALL = "reaction", "next days", "all"

Scorer = Callable[[pa.Array, pa.Array | None], tuple[np.ndarray, np.ndarray]]
"""From texts and their companies to their scores, and the number of known terms in each."""


class Quality(NamedTuple):
    """A row of the evaluation table."""

    scorer: str
    measure: str
    period: str
    items: int
    days: int
    coverage: float
    correlation: float | None = None
    low: float | None = None
    high: float | None = None
    standard_error: float | None = None

    def with_correlation(self, found: Correlation | None) -> Quality:
        if found is None:
            return self
        low, high = found.interval()
        return self._replace(correlation=found.value, low=low, high=high, standard_error=found.standard_error)


def quality_on_news(name: str, scorer: Scorer, news: pa.Table, period: str) -> list[Quality]:
    """`news` has the rows of held_out_news.sql. It needs no `company` if that is marked in the texts."""
    companies = news["company"].combine_chunks() if "company" in news.column_names else None
    scores, terms = scorer(news["text"].combine_chunks(), companies)
    rows = []
    for measure, column in ((REACTION, "reaction"), (NEXT_DAYS, "next_days")):
        moves = news[column].to_numpy()
        known = ~np.isnan(moves)
        days = news["start_on"].to_numpy()[known]
        coverage = float(np.mean(terms[known] > 0)) if len(days) else 0.0
        row = Quality(name, measure, period, len(days), len(np.unique(days)), coverage)
        # The windows of one day's news overlap with those of the next day's.
        rows.append(row.with_correlation(spearman(scores[known], moves[known], days, overlap=True)))
    return rows


def quality_on_labels(name: str, scorer: Scorer, labelled: Labelled, file_name: str) -> Quality:
    texts = pa.array(labelled.texts, pa.string())
    scores, terms = scorer(texts, pa.array(labelled.companies, pa.string()))
    row = Quality(name, file_name, ALL, len(texts), 0, float(np.mean(terms > 0)))
    # A text is there once for each company that it names.
    return row.with_correlation(
        spearman(scores, labelled.scores, texts.dictionary_encode().indices.to_numpy())
    )


def over_all_periods(rows: Sequence[Quality]) -> list[Quality]:
    """One row for each scorer and measure that has a row in every period."""
    groups: dict[tuple[str, str], list[Quality]] = {}
    for row in rows:
        groups.setdefault((row.scorer, row.measure), []).append(row)
    periods = len({row.period for row in rows})
    return [_together(group) for group in groups.values() if len(group) == periods]


def _together(rows: list[Quality]) -> Quality:
    items, days = sum(row.items for row in rows), sum(row.days for row in rows)
    coverage = sum(row.coverage * row.items for row in rows) / max(items, 1)
    whole = Quality(rows[0].scorer, rows[0].measure, ALL, items, days, coverage)
    if all(row.correlation is None for row in rows):
        return whole
    # A period in which a scorer told no two items apart counts against it, as a correlation of zero.
    parts = [Correlation(row.correlation or 0, row.standard_error or 0, row.days) for row in rows]
    return whole.with_correlation(pooled(parts, [row.items for row in rows]))
