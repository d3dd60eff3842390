"""Definitions 1 and 2, on the exchange's own calendar."""

from datetime import date

import pytest

from polarity_assets.steps.listings import refresh_listings
from polarity_assets_tests.given import given_closes, given_news, given_stock, rows_of

PAPER = {"opens_before_news": False, "further_sessions": 2, "thresholds": [2, 4, 6, 8, 10]}
AROUND = PAPER | {"opens_before_news": True, "further_sessions": 0}


def windows(con, columns, parameters=PAPER, model="evidence/news_windows"):
    refresh_listings(con)
    con.execute("CREATE OR REPLACE TEMP TABLE scope AS SELECT DISTINCT month, ticker FROM news")
    return rows_of(con, model, columns, **parameters)


@pytest.mark.parametrize(
    ("end_price", "signed_bin"),
    [
        (122, 10),
        (110, 10),
        (109.99, 8),
        (102, 2),
        (101.99, 0),
        (100, 0),
        (98.01, 0),
        (98, -2),
        (94, -6),
        (1, -10),
    ],
)
def test_the_bin_is_the_largest_threshold_reached(con, end_price, signed_bin):
    given_news(con, ("ADS.DE", "2018-03-12", "News"))
    given_closes(con, "ADS.DE", {"2018-03-12": 100, "2018-03-13": 500, "2018-03-14": end_price})
    assert windows(con, "bin, move, reason") == [(signed_bin, pytest.approx(end_price / 100 - 1), None)]


def test_each_exchange_has_its_own_holidays(con):
    given_stock(con, "STATED", exchange="XETR")
    given_news(con, *((ticker, "2018-03-29", "Before Easter") for ticker in ("ADS.DE", "NKE", "STATED")))
    assert windows(con, "ticker, end_on") == [
        ("ADS.DE", date(2018, 4, 4)),
        ("NKE", date(2018, 4, 3)),
        ("STATED", date(2018, 4, 4)),
    ]


@pytest.mark.parametrize(
    ("ticker", "when", "parameters", "start", "end"),
    [
        ("NKE", "2018-03-10", PAPER, 9, 13),
        ("NKE", "2018-03-13T02:00", PAPER, 12, 14),
        ("7203.T", "2018-03-12T23:00", PAPER, 13, 15),
        ("NKE", "2018-03-13", AROUND, 12, 14),
        ("NKE", "2018-03-10", AROUND, 9, 12),
        ("NKE", "2018-03-13T19:59", AROUND, 12, 13),
        ("NKE", "2018-03-13T20:00", AROUND, 13, 14),
        ("NKE", "2018-03-08T20:30", AROUND, 7, 8),
        ("7203.T", "2018-03-13T07:00", AROUND, 13, 14),
    ],
)
def test_the_window_respects_weekends_closing_times_and_zones(con, ticker, when, parameters, start, end):
    given_news(con, (ticker, when, "News"))
    assert windows(con, "start_on, end_on", parameters) == [(date(2018, 3, start), date(2018, 3, end))]


def test_news_without_a_move_has_a_reason_and_is_never_flat(con):
    given_news(con, *((ticker, "2018-03-12", "News") for ticker in ("OPEN", "GAP", "NONE", "WHERE.XYZ")))
    given_closes(con, "OPEN", {"2018-03-12": 100, "2018-03-13": 100})
    given_closes(con, "GAP", {"2018-03-12": 100, "2018-03-15": 100})
    assert windows(con, "ticker, bin, weight, reason", model="paper/weighted_news") == [
        ("GAP", None, None, "price is missing"),
        ("NONE", None, None, "stock has no prices"),
        ("OPEN", None, None, "waiting for its window to close"),
        ("WHERE.XYZ", None, None, "exchange is unknown"),
    ]


def test_moves_use_adjusted_closes(con):
    given_news(con, ("NKE", "2018-03-12", "Split"))
    given_closes(con, "NKE", {"2018-03-12": 50, "2018-03-14": 50})
    con.execute("UPDATE prices SET close = 100 WHERE date = '2018-03-12'")
    assert windows(con, "bin, reaction, weight", model="paper/weighted_news") == [(0, 1, 1)]


@pytest.mark.parametrize(
    ("before", "after", "is_split_like"),
    [
        (125, 100, True),
        (150, 103, True),
        (200, 107, True),
        (200, 101, True),
        (1020, 103, True),
        (10, 99, True),
        (100, 88, False),
        (100, 70, False),
        (100, 59, False),
    ],
)
def test_a_split_like_jump_is_left_out_of_raw_closes_alone(con, before, after, is_split_like):
    for ticker in ("RAW", "ADJ"):
        closes = {"2018-03-09": before, "2018-03-12": before, "2018-03-13": after, "2018-03-14": after}
        given_closes(con, ticker, closes | {"2018-03-15": after}, raw=ticker == "RAW")
        given_news(con, (ticker, "2018-03-13", "During"), (ticker, "2018-03-14", "After"))
    reason = "price jumps as in a split" if is_split_like else None
    assert windows(con, "ticker, end_on, reason", AROUND) == [
        ("ADJ", date(2018, 3, 14), None),
        ("ADJ", date(2018, 3, 15), None),
        ("RAW", date(2018, 3, 14), reason),
        ("RAW", date(2018, 3, 15), None),
    ]
    assert rows_of(con, "status/split_like_jumps", "ticker") == [("RAW",)] * is_split_like


def test_news_of_a_stock_whose_prices_have_stopped_does_not_wait(con):
    given_closes(con, "GONE", {"2018-03-12": 100})
    given_closes(con, "LIVE", {"2018-04-12": 100})
    given_news(con, ("GONE", "2018-03-12", "Bought"), ("LIVE", "2018-04-12", "News"))
    assert windows(con, "ticker, reason") == [
        ("GONE", "prices have stopped (delisted?)"),
        ("LIVE", "waiting for its window to close"),
    ]


def test_coins_trade_every_day_and_currencies_every_weekday(con):
    given_news(con, *((ticker, "2018-03-30T22:00", "Good Friday") for ticker in ("BTC-USD", "EURUSD=X")))
    given_news(con, *((ticker, "2018-03-31T12:00", "Saturday") for ticker in ("BTC-USD", "EURUSD=X")))
    assert windows(con, "ticker, day(start_on), day(end_on)", AROUND) == [
        ("BTC-USD", 29, 30),
        ("BTC-USD", 30, 31),
        ("EURUSD=X", 29, 30),
        ("EURUSD=X", 30, 2),
    ]
