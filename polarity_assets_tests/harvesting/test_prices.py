"""Prices through the real yfinance."""

import json
from datetime import UTC, datetime, timedelta

import pytest
import yfinance
from requests.cookies import create_cookie
from yfinance.cache import get_cookie_cache

from polarity_assets.ingest.harvest import harvest, harvest_partitions
from polarity_assets.sources import yahoo_prices
from polarity_assets.sources.fetched import start_of, utc_now
from polarity_assets_tests.harvesting.stand_in import Reply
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
    assert "repaired 1 day with" in harvest(home).warnings()[0]
    server.closes["ACME"] = {day: close / 100 for day, close in pence}
    server.now = datetime.max
    harvest(home)
    assert stored(home) == pytest.approx([close for _, close in pence])
    assert stored(home, "adj_close") == pytest.approx([close for _, close in pence])


def test_a_day_without_a_close_is_left_out(server, home):
    server.closes["ACME"][ago(5)] = float("nan")
    server.closes["ACME"][ago(6)] = 0.0
    assert harvest(home).prices_added == 38


def test_harvesting_a_partition_keeps_imported_rows(home):
    rows(
        home,
        "INSERT INTO prices (month, ticker, date, close, adj_close, is_adjusted) "
        "VALUES ('2020-03', 'ACME', '2020-03-02', 7, 7, false)",
    )
    assert harvest_partitions(home, "prices", ["2020-03"], ["ACME"]).prices_added == 40
    assert stored(home)[0] == 7


@pytest.mark.parametrize("ticker", ["^GSPC", "M&M.NS", "A?B#C"])
def test_a_ticker_stays_text_in_a_request(ticker, server, home_with):
    server.closes[ticker] = server.closes["ACME"]
    home = home_with(stocks=[])
    rows(home, f"INSERT INTO stocks (ticker, aliases) VALUES ('{ticker}', [])")
    assert harvest(home).prices_added == 40
    assert [request.query["s"] for request in server.asked("/yahoo")] == [ticker] * (ticker != "^GSPC")


def test_a_saved_cookie_without_a3_stops_nothing(home):
    yfinance.set_tz_cache_location(str(home.store_file.with_name("yahoo")))
    get_cookie_cache().store("curlCffi", {".yahoo.com": {"/": {"GUCS": create_cookie("GUCS", "made-up")}}})
    assert harvest(home).prices_added == 40


def error_reply(status, description):
    error = {"code": "Error", "description": description}
    return Reply(json.dumps({"chart": {"result": None, "error": error}}).encode(), status)


@pytest.mark.parametrize("status", [401, 403, 404, 500])
def test_a_refusal_gives_its_status_and_is_no_delisting(status, server, home):
    server.scripted["/v8/finance/chart/ACME"] = lambda _: error_reply(status, "Invalid Crumb")
    assert list(harvest(home).failures.values()) == [f"HTTP {status}"]


def test_a_stale_crumb_is_replaced_within_the_harvest(server, home):
    replies = iter([error_reply(401, "Invalid Crumb")])
    server.scripted["/v8/finance/chart/ACME"] = lambda _: next(replies, None)
    assert harvest(home).prices_added == 40


def test_a_delisting_is_noted_once_fails_no_harvest_and_can_end(server, home):
    harvest(home)
    closes = server.closes.pop("ACME")
    first, second = harvest(home), harvest(home)
    assert (first.failures, second.failures, second.warnings()) == ({}, {}, [])
    assert "delisted" in first.warnings()[0]
    assert "delisted" in column(home, "SELECT note FROM source_state")[0]
    server.closes["ACME"] = closes | {ago(1): 101.0}
    assert harvest(home).prices_added == 1
    assert column(home, "SELECT note FROM source_state") == [None]


def test_a_symbol_that_never_had_prices_fails_only_the_first_harvest(home_with):
    home = home_with(stocks=[{"ticker": "GONE"}], stock_feeds=[])
    assert [len(harvest(home).failures) for _ in range(2)] == [1, 0]


def test_a_whole_home_is_not_taken_to_be_delisted(home_with):
    home = home_with(stocks=[{"ticker": ticker} for ticker in "XYZ"], stock_feeds=[])
    harvest(home)
    assert "none of the symbols" in harvest(home).failure_message()


def last_quote(day, price):
    moment = start_of(day).replace(hour=15, minute=35, tzinfo=UTC)
    return {"regularMarketTime": int(moment.timestamp()), "regularMarketPrice": price}


def test_an_empty_last_bar_takes_the_days_last_quote(server, home):
    server.closes["ACME"][ago(1)] = float("nan")
    server.facts["ACME"] = last_quote(ago(1), 98.5)
    assert harvest(home).warnings() == []
    assert rows(home, "SELECT date, close, adj_close FROM prices ORDER BY date")[-1] == (ago(1), 98.5, 98.5)


def test_an_empty_last_bar_with_no_quote_of_its_day_is_noted(server, home):
    server.closes["ACME"][ago(1)] = float("nan")
    server.facts["ACME"] = last_quote(TODAY, 98.5)
    assert f"no close for {ago(1)} yet" in harvest(home).warnings()[0]
    assert stored(home, "date")[-1] == ago(2)


@pytest.mark.parametrize("times", [0, 2])
def test_a_misapplied_split_and_dividend_are_repaired(times, server, home):
    server.closes["ACME"] = {ago(days): 100.0 if days > 20 else 25.0 for days in range(2, 60)}
    server.splits["ACME"][ago(20)] = 4
    server.misadjusted["ACME"][ago(20)] = times
    server.false_dividends["ACME"][ago(10)] = 0.22
    (warning,) = harvest(home).warnings()
    assert "39 days wrongly adjusted for a split" in warning and "for a dividend" in warning
    assert stored(home) == pytest.approx([100.0] * 39 + [25.0] * 19)
    assert stored(home, "adj_close") == pytest.approx([25.0] * 58)


def test_a_history_from_before_the_repairs_is_mended(server, home):
    harvest(home)
    rows(home, f"UPDATE prices SET adj_close = adj_close * 0.78 WHERE date < '{ago(30)}'")
    rows(home, """UPDATE source_state SET bookmark = json_merge_patch(bookmark, '{"repairs": null}')""")
    harvest(home)
    assert stored(home, "adj_close") == pytest.approx(stored(home))
