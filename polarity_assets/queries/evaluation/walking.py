"""Tests each fold's dictionary, unless the store already has the result."""

from dataclasses import dataclass

import pyarrow as pa
from duckdb import DuckDBPyConnection

from polarity_assets.progress import progress_bar
from polarity_assets.queries.evaluation.folds import Fold, held_out_news, plan_folds
from polarity_assets.queries.evaluation.quality import Quality, over_all_periods, quality_on_news
from polarity_assets.queries.evaluation.verdict import verdict
from polarity_assets.scoring.dictionary import Dictionary
from polarity_assets.scoring.starter import starter_before, starter_file, starter_month_before
from polarity_assets.scoring.stored import stored_terms
from polarity_assets.steps.by_month import dictionary_steps, method_fingerprint
from polarity_assets.steps.context import Build
from polarity_assets.text.naming import with_company_marked
from polarity_assets.warehouse.fingerprints import file_digest, fingerprint, known_by
from polarity_assets.warehouse.last_build import dictionary_months
from polarity_assets.warehouse.sql import insert_rows, single_value
from polarity_assets.warehouse.tables import TABLES

CODE_VERSION = 3
"""Raise it when the same dictionaries and news would give other figures."""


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

    @property
    def warnings(self) -> list[str]:
        """The sentences of the verdict that find fault with the corpus."""
        return [sentence for sentence in self.verdict if sentence.startswith(("The corpus is", "Your news"))]


def evaluate(build: Build, only_stale: bool = True) -> Evaluation:
    """Of a finished build. It changes no table, so the connection may be read-only."""
    folds = plan_folds(build)
    inputs = {fold.period: _inputs(build, fold) for fold in folds}
    rows: list[Quality] = []
    with progress_bar("evaluation", len(folds), "periods") as bar:
        for fold in folds:
            stored = _stored_rows(build.con, inputs[fold.period]) if only_stale else []
            rows += stored or _test(build, fold)
            bar.update()
    return Evaluation(folds, over_all_periods(rows) + rows, inputs)


def _inputs(build: Build, fold: Fold) -> int:
    con = build.con
    known = known_by(con, ["news", "prices"], fold.last_month)
    stocks = single_value(con.execute("SELECT sum(hash(listings)) FROM listings"))
    starter = starter_month_before(f"{fold.first_day:%Y-%m}")
    return fingerprint(
        CODE_VERSION,
        known,
        stocks,
        fold,
        method_fingerprint(build),
        starter and file_digest(starter_file(starter)),
    )


def _stored_rows(con: DuckDBPyConnection, inputs: int) -> list[Quality]:
    query = f"SELECT {', '.join(Quality._fields)} FROM evaluation WHERE inputs = ?"
    return [
        Quality(*row) for row in con.execute(f"{query} ORDER BY scorer, measure DESC", [inputs]).fetchall()
    ]


def _test(build: Build, fold: Fold) -> list[Quality]:
    news = held_out_news(build.con, fold)
    # Finding the company takes longer than scoring, so it is done once for both dictionaries.
    marked = map(with_company_marked, news["text"].to_pylist(), news["company"].to_pylist(), strict=True)
    news = news.drop_columns(["text", "company"]).append_column("text", pa.array(marked, pa.string()))
    rows = quality_on_news(
        "dictionary", month_dictionary(build, fold.month).score_and_count, news, fold.period
    )
    if starter := starter_before(f"{fold.first_day:%Y-%m}"):
        rows += quality_on_news("starter", starter.score_and_count, news, fold.period)
    return rows


def month_dictionary(build: Build, month: str) -> Dictionary:
    """A month's dictionary. One that is not stored is learned into tables that hide the stored ones."""
    con = build.con
    if month in dictionary_months(con):
        return Dictionary(*stored_terms(con, month))
    steps = dictionary_steps(build.method)
    try:
        for step in steps:
            con.execute(TABLES[step.name].ddl(temporary=True))
            rows = step.compute(build, month)
            insert_rows(con, step.name, rows.append_column("month", pa.repeat(month, len(rows))))
        return Dictionary(*stored_terms(con, month))
    finally:
        for step in steps:
            con.execute(f"DROP TABLE IF EXISTS temp.{step.name}")
