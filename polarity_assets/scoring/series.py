"""The stored news as a series of sentiment."""

from collections.abc import Collection, Iterator
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from polarity_assets.errors import PolarityError
from polarity_assets.progress import progress_bar
from polarity_assets.scoring.scored_rows import SCORE_COLUMNS, ColumnScorer, labelled
from polarity_assets.warehouse.sql import registered, run_model, single_value

_ITEMS_AT_ONCE = 50_000


def sentiment_series(
    con: DuckDBPyConnection, scorer: ColumnScorer, by: Collection[str]
) -> tuple[list[str], Iterator[tuple[Any, ...]]]:
    """The header and rows of the items' mean score, by "stock", by a unit of time, or by both."""
    unit = next((key for key in by if key != "stock"), None)
    keys = [key for key in ("stock", unit) if key and key in by]
    with registered(con, "scored_news", _scored_news(con, scorer)):
        groups = run_model(
            con, "scoring/sentiment_series", by_stock="stock" in by, unit=unit
        ).to_arrow_table()
    kept = ["stock" if key == "stock" else "period" for key in keys]
    rows = (
        (*row, evidence, *labelled(score, evidence > 0, scorer.levels))
        for batch in groups.select([*kept, "items", "with_evidence", "score"]).to_batches(_ITEMS_AT_ONCE)
        for *row, evidence, score in zip(*batch.to_pydict().values(), strict=True)
    )
    return [*keys, "items", "with_evidence", *SCORE_COLUMNS], rows


def _scored_news(con: DuckDBPyConnection, scorer: ColumnScorer) -> pa.Table:
    total = single_value(con.execute("SELECT count(*) FROM news"))
    if not total:
        raise PolarityError(
            "There is no news yet. Add some with `polarity import news` or `polarity harvest`."
        )
    scored = []
    with progress_bar("scoring", total, "items") as bar:
        for news in run_model(con, "scoring/news_texts").to_arrow_reader(_ITEMS_AT_ONCE):
            scores, terms = scorer.score_and_count(news["text"], news["company"])
            keys = news.select(["ticker", "published_on"])
            scored.append(
                keys.append_column("score", pa.array(scores)).append_column("terms", pa.array(terms))
            )
            bar.update(len(news))
    return pa.Table.from_batches(scored)
