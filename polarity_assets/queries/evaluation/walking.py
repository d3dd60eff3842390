"""Tests each fold's dictionary, unless the store already has the result."""

from dataclasses import dataclass

import pyarrow as pa
from duckdb import DuckDBPyConnection

from polarity_assets.progress import progress_bar
from polarity_assets.queries.evaluation.folds import Fold, held_out_news, plan_folds
from polarity_assets.queries.evaluation.quality import Quality, over_all_periods, quality_on_news
from polarity_assets.queries.evaluation.verdict import verdict
from polarity_assets.scoring.dictionary import Dictionary
from polarity_assets.scoring.starter import starter_record
from polarity_assets.scoring.stored import stored_terms
from polarity_assets.steps.context import Build
from polarity_assets.steps.graph import MONTH_STEPS
from polarity_assets.warehouse.fingerprints import fingerprint, known_by
from polarity_assets.warehouse.last_build import dictionary_months
from polarity_assets.warehouse.sql import insert_rows, single_value
from polarity_assets.warehouse.tables import TABLES


@dataclass(frozen=True)
class Evaluation:
    folds: list[Fold]
    rows: list[Quality]
    """Those over all periods, and then each period's."""
    inputs: dict[str, int]
    """The fingerprint of each period."""

    @property
    def verdict(self) -> list[str]:
        return verdict(self.folds, self.rows)


def evaluate(build: Build) -> Evaluation:
    """Of a finished build. It changes no table, so the connection may be read-only."""
    folds = plan_folds(build)
    inputs = {fold.period: _inputs(build, fold) for fold in folds}
    rows: list[Quality] = []
    with progress_bar("evaluation", len(folds), "periods") as bar:
        for fold in folds:
            rows += _stored_rows(build.con, inputs[fold.period]) or _test(build, fold)
            bar.update()
    return Evaluation(folds, over_all_periods(rows) + rows, inputs)


def _inputs(build: Build, fold: Fold) -> int:
    con, request = build.con, build.request
    known = known_by(con, ["news", "prices"], fold.last_month)
    stocks = single_value(con.execute("SELECT sum(hash(listings)) FROM listings"))
    method = request.method_name, request.settings_json, build.method.learning_settings
    return fingerprint(known, stocks, fold, method, starter_record().last_date)


def _stored_rows(con: DuckDBPyConnection, inputs: int) -> list[Quality]:
    query = f"SELECT {', '.join(Quality._fields)} FROM evaluation WHERE inputs = ?"
    return [
        Quality(*row) for row in con.execute(f"{query} ORDER BY scorer, measure DESC", [inputs]).fetchall()
    ]


def _test(build: Build, fold: Fold) -> list[Quality]:
    news = held_out_news(build.con, fold)
    rows = quality_on_news("dictionary", _dictionary(build, fold.month).score_and_count, news, fold.period)
    if starter_record().last_date <= fold.cutoff:
        rows += quality_on_news("starter", Dictionary.starter().score_and_count, news, fold.period)
    return rows


def _dictionary(build: Build, month: str) -> Dictionary:
    """A month's dictionary. One that is not stored is learned into tables that hide the stored ones."""
    con = build.con
    if month in dictionary_months(con):
        return Dictionary(*stored_terms(con, month))
    # Fitting vectors is most of the work, and only the paper's method learns from them.
    steps = [s for s in MONTH_STEPS if s.name != "glove_vectors" or build.request.method_name == "paper"]
    try:
        for step in steps:
            con.execute(TABLES[step.name].ddl(temporary=True))
            rows = step.make(build, month)
            insert_rows(con, step.name, rows.append_column("month", pa.repeat(month, len(rows))))
        return Dictionary(*stored_terms(con, month))
    finally:
        for step in steps:
            con.execute(f"DROP TABLE IF EXISTS temp.{step.name}")
