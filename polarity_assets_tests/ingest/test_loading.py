from datetime import date, datetime
from hashlib import md5
from itertools import permutations

import pyarrow as pa
import pytest

from polarity_assets.errors import PolarityError
from polarity_assets.ingest.loading import store_news, store_prices, store_stocks
from polarity_assets.sources.records import NEWS_SCHEMA, PRICES_SCHEMA, STOCKS_SCHEMA
from polarity_assets.warehouse.sql import run_model
from polarity_assets_tests.given import given_news

DAY = date(2018, 3, 6)


def news(*items):
    usual = {"ticker": "a", "published_on": DAY, "title": "Profit rises", "body": ""}
    return pa.Table.from_pylist([usual | item for item in items], NEWS_SCHEMA)


def prices(*rows):
    return pa.Table.from_pylist([{"ticker": "a", "date": DAY} | row for row in rows], PRICES_SCHEMA)


def rows(con, sql):
    return con.execute(f"{sql} ORDER BY ALL").fetchall()


def test_an_items_id_never_changes(con):
    store_news(con, news({}, {"ticker": "b"}))
    item_id = int.from_bytes(md5(b"/2018-03-06\x1fProfit rises\x1f").digest()[8:], "little")
    assert rows(con, "SELECT ticker, item_id, month, time_precision FROM news") == [
        (ticker, item_id, "2018-03", "date") for ticker in "AB"
    ]


def test_white_space_and_unicode_form_do_not_make_a_new_item(con):
    titles = ["Café opens", " Cafe\u0301\xa0opens\n", "Café \t opens"]
    assert store_news(con, news(*({"title": title} for title in titles))) == (1, 0, {"duplicate": 2})


def test_time_title_and_body_each_make_a_new_item(con):
    others = [{"published_at": datetime(2018, 3, 6)}, {"body": "x"}, {"title": "Profit", "body": "rises"}]
    assert store_news(con, news({}, *others)).added == 4


def test_the_order_of_copies_does_not_matter(con):
    copies = [{"link": "https://b", "source": "A"}, {"link": "https://a"}, {"title": "Profit  rises"}]
    for order in permutations(copies):
        con.execute("DELETE FROM news")
        for copy in order:
            store_news(con, news(copy))
        assert rows(con, "SELECT title, link, source FROM news") == [("Profit  rises", "https://a", "A")]
        assert store_news(con, news(*order))[:2] == (0, 0)


def test_news_in_parts_is_stored_once(con):
    assert store_news(con, [news({}), news({}, {"title": "Other"})], 1) == (2, 0, {"duplicate": 1})


def test_rows_left_out_are_counted_once_however_often_they_come(con):
    bad = [{"title": " "}, {"title": ""}, {"published_on": date(2999, 1, 1)}, {"published_on": None}]
    store_news(con, news({}, {}, {"ticker": ""}, *bad), 1)
    store_news(con, news({}, {}, {"title": "New"}, *bad), 2)
    assert run_model(con, "status/import_left_out").fetchall() == [
        ("news", "blank text", 2),
        ("news", "date in the future", 1),
        ("news", "duplicate", 1),
        ("news", "no date", 1),
        ("news", "no ticker", 1),
    ]


def test_a_blank_price_is_counted_until_it_is_filled_in(con):
    assert store_prices(con, prices({"close": float("nan")}), 1) == (0, 0, {"blank price": 1})
    assert run_model(con, "status/import_left_out").fetchall() == [("prices", "blank price", 1)]
    store_prices(con, prices({"close": 5}))
    assert run_model(con, "status/import_left_out").fetchall() == []


def test_a_raw_close_does_not_fill_a_gap_among_adjusted_ones(con):
    stored = store_prices(con, prices({"close": 10, "adj_close": 5}, {"date": date(2018, 3, 7), "close": 10}))
    assert stored == (1, 0, {"blank price": 1})


def test_a_later_price_is_a_correction(con):
    assert store_prices(con, prices({"close": 5}, {"close": 5})) == (1, 0, {"duplicate": 1})
    assert store_prices(con, prices({"close": 5})) == (0, 0, {})
    assert store_prices(con, prices({"close": 6})) == (0, 1, {})
    assert rows(con, "SELECT date, close, adj_close, is_adjusted FROM prices") == [(DAY, 6, 6, False)]


@pytest.mark.parametrize(
    ("offered", "cause"),
    [
        ([{"close": 5}, {"close": 6}], "A has two different prices on 2018-03-06"),
        ([{"close": 0}], "not a positive number"),
        ([{"close": float("inf")}], "not a positive number"),
        *(([{"close": 1, "ticker": bad}], "ticker") for bad in ["", "A|B", "A,B", "[A]", "A...", "A\x1bB"]),
    ],
)
def test_impossible_prices_are_refused(con, offered, cause):
    with pytest.raises(PolarityError, match=cause):
        store_prices(con, prices(*offered))


def test_what_is_left_blank_about_a_stock_stays(con):
    def store(**stock):
        return store_stocks(con, pa.Table.from_pylist([{"ticker": "a"} | stock], STOCKS_SCHEMA))[:2]

    assert store(name="Acme", aliases=["ACME Co"]) == (1, 0)
    assert store(exchange="XETR") == (0, 1)
    assert store(name="Acme") == (0, 0)
    assert rows(con, "SELECT * EXCLUDE (extra) FROM stocks") == [("A", "Acme", ["ACME Co"], "XETR")]


def test_an_endless_run_of_combining_marks_is_not_put_in_order(con):
    marks = "\u0301\u0323"
    given_news(con, ("A", "2018-03-06", f"a{marks}"), ("A", "2018-03-06", f"b{marks * 100_000}"))
    assert set(rows(con, "SELECT title FROM news")) == {("\u1ea1\u0301",), (f"b{marks * 100_000}",)}
