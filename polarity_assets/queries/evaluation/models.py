"""Trained models, held to the news that the dictionary is held to."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from polarity_assets.progress import log
from polarity_assets.queries.evaluation.folds import Fold, held_out_news
from polarity_assets.queries.evaluation.peers import short_names
from polarity_assets.queries.evaluation.quality import Quality, over_all_periods, quality_on_news
from polarity_assets.scoring.supervised.model import Model
from polarity_assets.scoring.supervised.model_file import load_model
from polarity_assets.scoring.supervised.starter import STARTER, starter_model_before

# An encoder would take an hour over a large period.
MOST_ITEMS_A_FOLD = 3000


def model_names(sources: Sequence[str]) -> dict[str, str]:
    """Each source under its name in the table, where "starter" already means the dictionary."""
    return {"starter model" if path == STARTER else name: path for name, path in short_names(sources).items()}


def models_on_news(con: DuckDBPyConnection, folds: list[Fold], sources: Sequence[str]) -> list[Quality]:
    """Rows for each model and, on the same sample, for its dictionary. Periods that it knew are left out."""
    rows = []
    for name, source in model_names(sources).items():
        saved = None if source == STARTER else load_model(source)
        found = []
        for fold in folds:
            month = f"{fold.first_day:%Y-%m}"
            model = saved or starter_model_before(month)
            if model is None or (model.last_month or "") >= month:
                log.info(f"Left {fold.period} out for {name}, which has learned from that time.")
            else:
                found += _quality(name, model, _sample(held_out_news(con, fold)), fold.period)
        rows += over_all_periods(found) + found
    return rows


def _quality(name: str, model: Model, news: pa.Table, period: str) -> list[Quality]:
    rows = quality_on_news(name, model.score_and_count, news, period)
    if model.dictionary is not None:
        rows += quality_on_news(f"dictionary of {name}", model.dictionary.score_and_count, news, period)
    return rows


def _sample(news: pa.Table) -> pa.Table:
    return news.take(np.sort(np.random.default_rng(0).permutation(len(news))[:MOST_ITEMS_A_FOLD]))
