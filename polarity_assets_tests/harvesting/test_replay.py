"""Harvesting and building day after day ends exactly where one build over the same items does."""

from datetime import date, datetime, time, timedelta
from functools import partial

import duckdb
import pyarrow as pa
import pytest

from polarity_assets.ingest.creation import create_home
from polarity_assets.ingest.harvest import harvest
from polarity_assets.ingest.harvest_stocks import store_configured_stocks
from polarity_assets.ingest.loading import store_news, store_prices
from polarity_assets.sources.feeds import YAHOO_CAPACITY, yahoo_feed
from polarity_assets.sources.fetched import Item
from polarity_assets.sources.made_up_market import made_up_market
from polarity_assets.sources.records import NEWS_SCHEMA, PRICES_SCHEMA
from polarity_assets.sources.universes import Stock
from polarity_assets.steps.request import Request
from polarity_assets.warehouse.connections import transaction, writing
from polarity_assets_tests.harvesting.markets import serve_made_up
from polarity_assets_tests.harvesting.stand_in import StandIn, Story
from polarity_assets_tests.harvesting.stored import inputs, results


def assert_replay_equals_one_build(server, stocks, days, build, folder):
    settings = server.settings(stocks=stocks, stock_feeds=["yahoo"], history=[])
    daily, once = create_home(folder / "daily", settings), create_home(folder / "once", settings)
    tickers = [stock["ticker"] for stock in stocks]
    first_price = min(min(server.closes[ticker]) for ticker in tickers)
    served = set()
    for day in days:
        server.now = datetime.combine(day, time.max)
        assert harvest(daily, since=first_price).failures == {}
        build(daily)
        for ticker in tickers:
            so_far = [story for story in server.stories[ticker] if story.at <= server.now]
            served |= {(ticker, story) for story in so_far[-YAHOO_CAPACITY:]}

    # A bank's ratings of other companies are left out of its feed.
    feeds = {stock["ticker"]: yahoo_feed("", Stock(**stock)) for stock in stocks}
    served = {
        (ticker, story)
        for ticker, story in served
        if feeds[ticker].assign(Item(story.at.date(), story.at, story.title, "", None, None))
    }
    news = [(ticker, at.date(), at, title, "", link, source) for ticker, (at, title, link, source) in served]
    prices = [(one, day, close, close) for one in tickers for day, close in server.closes[one].items()]
    with writing(once) as con, transaction(con):
        store_configured_stocks(con, Request.of(once).settings)
        store_news(con, table(NEWS_SCHEMA, news))
        store_prices(con, table(PRICES_SCHEMA, [bar for bar in prices if bar[1] <= days[-1]]))
    build(once)

    expected, found = inputs(once) | results(once), inputs(daily) | results(daily)
    assert len(expected["terms"]) > 10
    assert [name for name in expected if found[name] != expected[name]] == []


def table(schema, rows):
    return pa.table(list(map(list, zip(*rows, strict=True))), schema=schema)


def every_day(first, last):
    return [first + timedelta(days=number) for number in range((last - first).days + 1)]


def serve_yahoo_2026(server, folder):
    with duckdb.connect() as con:
        con.execute("SET TimeZone = 'UTC'")
        news = "SELECT ticker, published_at::TIMESTAMP, title, url, trim(publisher) FROM read_parquet(?)"
        for ticker, *story in con.execute(f"{news} ORDER BY ALL", [str(folder / "news.parquet")]).fetchall():
            server.stories[ticker].append(Story(*story))
        prices = con.execute(
            "SELECT ticker, date, close FROM read_parquet(?)", [str(folder / "prices.parquet")]
        )
        for ticker, day, close in prices.fetchall():
            server.closes[ticker][day] = close
        stocks = con.execute("SELECT ticker, name FROM read_csv(?)", [str(folder / "stocks.csv")]).fetchall()
    return [{"ticker": ticker, "name": name} for ticker, name in stocks if ticker in server.closes]


@pytest.mark.parametrize("method", ["reaction", pytest.param("paper", marks=pytest.mark.slow)])
@pytest.mark.slow
def test_made_up_days_across_a_months_end(method, build_home, tmp_path):
    with StandIn() as server:
        stocks = serve_made_up(server, made_up_market(12, date(2023, 1, 1), date(2023, 9, 30)))
        days = every_day(date(2023, 8, 31), date(2023, 9, 2))
        assert_replay_equals_one_build(server, stocks, days, partial(build_home, method=method), tmp_path)


@pytest.mark.slow
def test_yahoo_2026(shared_data, build_home, tmp_path):
    """Every eighth stock, which takes in all seven exchanges."""
    with StandIn() as server:
        stocks = serve_yahoo_2026(server, shared_data / "yahoo-2026")[1::8]
        days = every_day(date(2026, 2, 1), date(2026, 4, 24))
        assert_replay_equals_one_build(server, stocks, days, build_home, tmp_path)
