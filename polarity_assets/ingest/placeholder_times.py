"""Corrects stored news whose time a later import shows to be a placeholder. It would else be there twice."""

from duckdb import DuckDBPyConnection

from polarity_assets.warehouse.sql import single_value, stage_model


def date_timed_twins(con: DuckDBPyConnection) -> None:
    """Each such item of screened_news becomes dated, and still belongs to the import that brought it."""
    stage_model(con, "loading/timed_twins", "timed_twins")
    # Several imports brought a story that has surplus copies, so undoing one of them must not remove it.
    con.execute("""
        DELETE FROM news
        WHERE (ticker, item_id) IN (SELECT ticker, timed_id FROM timed_twins WHERE is_surplus);
        UPDATE news
        SET item_id = dated_id, published_on = twin.published_on, published_at = NULL,
            month = strftime(twin.published_on, '%Y-%m'), time_precision = 'date'
        FROM timed_twins AS twin WHERE news.ticker = twin.ticker AND item_id = timed_id;
        UPDATE news_undo SET item_id = dated_id
        FROM timed_twins AS twin WHERE news_undo.ticker = twin.ticker AND item_id = timed_id;
        DELETE FROM news_undo
        WHERE (ticker, item_id) IN (SELECT ticker, dated_id FROM timed_twins WHERE is_surplus)
    """)


def only_dated(con: DuckDBPyConnection) -> int:
    """How many items had their time taken away and, by changed_news, no other change."""
    return single_value(
        con.execute("""
            SELECT count(DISTINCT (ticker, dated_id)) FROM timed_twins
            WHERE (ticker, dated_id) NOT IN (SELECT ticker, item_id FROM changed_news)
        """)
    )
