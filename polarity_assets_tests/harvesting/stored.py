"""Reads a home's store in tests."""

from polarity_assets.warehouse.connections import reading, writing


def rows(home, sql):
    with writing(home) as con:
        return con.execute(sql).fetchall()


def column(home, sql):
    return [value for (value,) in rows(home, sql)]


def titles(home, ticker="ACME"):
    return column(home, f"SELECT title FROM news WHERE ticker = '{ticker}' ORDER BY published_on, title")


def dictionary(home):
    """What a reader sees."""
    with reading(home) as con:
        newest = "month = (SELECT month FROM last_build)"
        return con.execute(f"FROM fuzzy_dictionary WHERE {newest} ORDER BY term").fetchall()


def inputs(home):
    news = "SELECT ticker, item_id, published_on, published_at, link, source FROM news ORDER BY ALL"
    return {"news": rows(home, news), "prices": rows(home, "FROM prices ORDER BY ALL")}


def results(home):
    tables = ("weighted_news", "analysed_news", "binned_corpus")
    return {table: rows(home, f"FROM {table} ORDER BY ALL") for table in tables} | {"terms": dictionary(home)}
