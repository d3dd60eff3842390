"""Prices through the real yfinance."""

from datetime import UTC, datetime, timedelta

import numpy as np
import pytest

from polarity_assets.ingest.harvest import harvest, harvest_partitions
from polarity_assets.sources import yahoo_prices
from polarity_assets.sources.fetched import start_of, utc_now
from polarity_assets_tests.harvesting.stored import column, rows

TODAY = utc_now().date()


def ago(days):
    return TODAY - timedelta(days=days)


def stored(home, name="close"):
    return column(home, f"SELECT {name} FROM prices ORDER BY date")


@pytest.fixture
def home(home_with):
    return home_with(stocks=[{"ticker": "ACME"}], stock_feeds=[])


def test_a_stock_costs_one_request_and_later_only_its_last_days(server, home):
    harvest(home, ago(700))
    harvest(home)
    starts = [datetime.fromtimestamp(int(one.query["period1"]), UTC).date() for one in server.asked("/v8")]
    assert starts == [ago(901), ago(17)]
    assert stored(home) == [100.0 + days for days in range(41, 1, -1)]


def test_a_cookie_that_is_not_given_is_asked_for_once(server, home_with):
    tickers = ["ACME", "BOLT", "CORE"]
    server.closes.update(dict.fromkeys(tickers, server.closes["ACME"]))
    harvest(home_with(stocks=[{"ticker": ticker} for ticker in tickers], stock_feeds=[]))
    assert len(server.asked("/v8")) == 3
    assert [request.path for request in server.requests].count("/") == 1


def test_a_later_split_and_dividend_change_no_stored_price_and_leave_no_jump(server, home):
    server.closes["ACME"] = {
        ago(days): 100.0 if days > 20 else 25.0 if days > 10 else 24.0 for days in range(2, 90)
    }
    server.splits["ACME"][ago(20)] = 4
    server.dividends["ACME"][ago(10)] = 0.04
    server.now = start_of(ago(30))
    harvest(home)
    for days in (15, 0):
        server.now = start_of(ago(days))
        assert harvest(home).prices_corrected == 0
    assert stored(home) == [close for _, close in sorted(server.closes["ACME"].items())]
    assert stored(home, "adj_close") == pytest.approx([100.0] * 88)


def test_a_corrected_close_replaces_the_stored_one(server, home):
    harvest(home)
    server.closes["ACME"][ago(3)] = 99.0
    assert harvest(home).prices_corrected == 1
    assert stored(home, "adj_close")[-3:] == [104.0, 99.0, 102.0]


@pytest.mark.parametrize(("hour", "is_kept"), [(15, False), (16, False), (17, True)])
def test_todays_bar_waits_for_the_close(hour, is_kept, server, home, monkeypatch):
    day = ago(2)
    monkeypatch.setattr(yahoo_prices, "utc_now", lambda: start_of(day) + timedelta(hours=hour))
    midnight = int(start_of(day).replace(tzinfo=UTC).timestamp())
    session = {"start": midnight + 9 * 3600, "end": midnight + 16 * 3600, "gmtoffset": 0, "timezone": "UTC"}
    server.facts["ACME"] = {"currentTradingPeriod": {"regular": session}}
    harvest(home)
    assert stored(home, "date")[-1] == (day if is_kept else ago(3))


def test_a_bar_has_the_date_of_its_exchange(server, home):
    server.facts["ACME"] = {"exchangeTimezoneName": "America/New_York"}  # Midnight UTC is the evening before.
    harvest(home)
    assert stored(home, "date")[-1] == ago(3)


def test_pounds_among_pence_are_repaired_even_when_they_are_most_of_a_reply(server, home):
    pence = sorted(server.closes["ACME"].items())
    server.facts["ACME"] = {"currency": "GBp"}
    server.closes["ACME"][ago(35)] /= 100
    server.now = start_of(ago(30))
    assert "1 closes" in harvest(home).warnings()[0]
    server.closes["ACME"] = {day: close / 100 for day, close in pence}
    server.now = datetime.max
    harvest(home)
    assert stored(home) == pytest.approx([close for _, close in pence])
    assert stored(home, "adj_close") == pytest.approx([close for _, close in pence])


def test_a_crash_is_not_taken_for_a_change_of_unit():
    prices = np.array([500.0, 510, 25, 24, 26])
    assert yahoo_prices.in_one_unit(prices).tolist() == prices.tolist()


def test_a_day_without_a_close_is_left_out(server, home):
    server.closes["ACME"][ago(5)] = float("nan")
    server.closes["ACME"][ago(6)] = 0.0
    assert harvest(home).prices_added == 38


def test_harvesting_a_partition_keeps_imported_rows(home):
    rows(
        home,
        "INSERT INTO prices VALUES ('2020-03', 'ACME', '2020-03-02', 7, 7, false)",
    )
    assert harvest_partitions(home, "prices", ["2020-03"], ["ACME"]).prices_added == 40
    assert stored(home)[0] == 7


@pytest.mark.parametrize("ticker", ["^GSPC", "M&M.NS", "A?B#C"])
def test_a_ticker_stays_text_in_a_request(ticker, server, home_with):
    server.closes[ticker] = server.closes["ACME"]
    home = home_with(stocks=[])
    rows(home, f"INSERT INTO stocks VALUES ('{ticker}', NULL, [], NULL)")
    assert harvest(home).prices_added == 40
    assert [request.query["s"] for request in server.asked("/yahoo")] == [ticker] * (ticker != "^GSPC")
