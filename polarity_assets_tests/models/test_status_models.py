from datetime import date

from polarity_assets.steps.listings import refresh_listings
from polarity_assets_tests.given import given, given_closes, given_news, given_stock, rows_of

EVERY_CELL = {"first_month": "2018-01", "last_month": "2018-12", "first_ticker": "A", "last_ticker": "Z"}


def test_stocks_and_months_come_from_the_data(con):
    given_stock(con, "LISTED", "Listed Inc")
    given_news(con, ("TOLD", "2018-05-02", "News"))
    given_closes(con, "PRICED", {"2018-03-12": 1})
    assert rows_of(con, "evidence/known_stocks", "ticker, name") == [
        ("LISTED", "Listed Inc"),
        ("PRICED", None),
        ("TOLD", None),
    ]
    assert rows_of(con, "inputs/partition_grid", "first_day, last_day, tickers", further_sessions=0) == [
        (date(2018, 3, 12), date(2018, 5, 2), ["LISTED", "PRICED", "TOLD"])
    ]
    assert rows_of(con, "status/coverage") == [
        ("news items", 1, "1 stocks, 2018-05-02 to 2018-05-02"),
        ("prices", 1, "1 stocks, 2018-03-12 to 2018-03-12"),
        ("stocks", 3, None),
        ("stocks with news but no prices", 1, "TOLD"),
    ]


def test_only_news_in_scope_is_analysed_with_its_company(con):
    given_stock(con, "A", "Alpha")
    given_news(con, ("A", "2018-05-02", "May"), ("A", "2018-06-02", "June"), ("B", "2018-05-02", "Other"))
    refresh_listings(con)
    con.execute("CREATE TEMP TABLE scope AS FROM news WHERE title = 'May'")
    assert rows_of(con, "evidence/news_to_analyse", "title, name") == [("May", "Alpha")]


def test_every_item_has_one_outcome(con):
    given_news(con, *(("A", "2018-03-12", title) for title in ("used", "late", "waiting", "new")))
    con.execute(
        """INSERT INTO weighted_news BY NAME
        SELECT month, ticker, item_id, if(title = 'used', DATE '2018-03-14', DATE '2018-04-02') AS end_on,
            if(title = 'waiting', title, NULL) AS reason, if(title = 'waiting', NULL, 0.01) AS move
        FROM news WHERE title <> 'new'"""
    )
    until = date(2018, 3, 31)
    assert rows_of(con, "status/news_outcomes", until=until) == [
        ("not built yet", 1),
        ("used", 1),
        ("waiting", 1),
        ("window closes after --until", 1),
    ]
    assert rows_of(con, "evidence/closed_months", until=until) == [("2018-03",)]
    assert rows_of(con, "evidence/closed_months", until=None) == [("2018-03",), ("2018-04",)]


def test_a_months_partitions_can_be_shown_together(con):
    rows = ("news", "A", 1, 10), ("news", "B", 2, 20), ("prices", "A", 4, 40)
    given(con, "partitions", "asset ticker content row_count", *rows, month="2018-03", inputs=0)
    versions = {"model": "inputs/partition_versions", "asset": "news"} | EVERY_CELL
    assert rows_of(con, by_stock=True, **versions) == [("2018-03|A", 1, 10), ("2018-03|B", 2, 20)]
    assert rows_of(con, by_stock=False, **versions) == [("2018-03", 3, 30)]


def test_stale_partitions_are_the_missing_and_the_changed_in_batches(con):
    rows = ("SAME", 1), ("CHANGED", 1)
    given(con, "partitions", "ticker inputs", *rows, asset="news", month="2018-03", content=0, row_count=0)
    con.execute(
        """CREATE TEMP TABLE wanted AS SELECT '2018-03' AS month, 60 AS row_count, *
        FROM (VALUES ('SAME', 1), ('CHANGED', 2), ('NEW', 1), ('OTHER', 1)) AS given(ticker, inputs)"""
    )
    request = {"asset": "news", "wanted": "wanted", "only_stale": True, "batch_rows": 100} | EVERY_CELL
    stale = rows_of(con, "inputs/cell_batches", "ticker, batch", **request)
    assert stale == [("CHANGED", 0), ("NEW", 0), ("OTHER", 1)]
