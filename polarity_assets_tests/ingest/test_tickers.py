"""One stock under all of its spellings and names, and a question where its exchange is open."""

import re

import exchange_calendars
import pandas as pd
import pytest

from polarity_assets.ingest.importing import import_table
from polarity_assets.ingest.summary import describe
from polarity_assets.steps.listings import settled_exchanges
from polarity_assets.warehouse.connections import latest_state

STOCKS = "ticker,name / NRVK,Norvik Pumps Inc / TLMR,Talmar AG / HD,The Home Depot"


def news(*cells, column="ticker"):
    return " / ".join(
        [f"{column},date,title", *(f'"{cell}",2024-05-08,Item {n}' for n, cell in enumerate(cells))]
    )


def closes(*tickers):
    return " / ".join(["ticker,date,close", *(f"{ticker},2024-05-08,10" for ticker in tickers)])


def test_news_meets_its_prices_and_its_name_under_any_spelling(imported, stored):
    printed = imported("news", news("LSE:VOD", "$brk.b, 7203 JP Equity", "VOLVB SS"))
    assert "No prices for 4 of 4 news items" in printed
    printed = imported("prices", closes("VOD LN Equity", "BRK/B US Equity", "7203.T", "VOLV-B.ST"))
    assert "1 in London (XLON)" in printed and "No prices" not in printed
    imported("stocks", "ticker,name / vod.uk,Vodafone")
    tickers = [("7203.T",), ("BRK-B",), ("VOD.L",), ("VOLVB.ST",)]
    assert stored("SELECT ticker FROM news") == stored("SELECT ticker FROM prices") == tickers
    assert stored("SELECT ticker FROM stocks") == [("VOD.L",)]


def test_of_two_spellings_with_different_prices_the_first_is_stored_unmixed(imported, stored):
    printed = imported(
        "prices", closes("LSE:VOD") + " / VOD LN Equity,2024-05-08,11 / VOD LN Equity,2024-05-20,12"
    )
    assert "'VOD LN Equity' is 'LSE:VOD' with other closes" in printed
    assert stored("SELECT DISTINCT ticker, close FROM prices") == [("VOD.L", 10)]


def test_a_ticker_that_cannot_be_american_gets_a_question(imported, stored, polarity, home):
    assert "Which exchange is 0700 on?" in imported("news", news("0700"))
    assert re.search(r"exchanges +unknown +1 +0700", polarity("status", "--home", home.path).output)
    imported("prices", closes("700 HK Equity"))
    printed = imported("stocks", "ticker,exchange / 0700,Hong Kong")
    assert "1 in Hong Kong" in printed and "Which" not in printed and "No prices" not in printed
    imported("news", news("0700", "HKG:0700"))
    assert stored("SELECT ticker FROM news UNION ALL SELECT ticker FROM prices") == [("0700",)] * 3


def test_a_bare_ticker_with_its_exchange_names_the_stored_stock(imported, stored):
    imported("prices", closes("SAP.DE"))
    imported("stocks", "ticker,name,exchange / SAP,SAP SE,XETR")
    assert stored("SELECT ticker, name FROM stocks") == [("SAP.DE", "SAP SE")]


def test_a_bare_ticker_is_not_taken_for_american_against_its_trading_days(home):
    span = {"start": "2023-01-01", "end": "2023-12-31"}
    days = {name: exchange_calendars.get_calendar(name, **span).sessions for name in ("XNYS", "XETR", "XTSE")}
    days |= {"EVERY": pd.bdate_range(**span), "WEEK": pd.date_range(**span, freq="W-MON")}
    days |= {"COIN": pd.date_range(**span)}
    frames = [
        pd.DataFrame({"ticker": name, "date": d, "close": d.day_of_year + 99}) for name, d in days.items()
    ]
    # A US stock whose last close is repeated on the days without trading.
    filled = frames[0].set_index("date").asfreq("D").ffill().reset_index().assign(ticker="FILL")
    summary = import_table(home, "prices", pd.concat([*frames, filled]))
    assert "(COIN, XETR, XTSE) on? The prices do not follow New York's" in describe(summary)[-1]
    import_table(home, "stocks", pd.DataFrame({"ticker": ["XTSE"], "exchange": ["Toronto"]}))
    with latest_state(home) as con:
        american = dict.fromkeys(["EVERY", "FILL", "WEEK", "XNYS"], "XNYS")
        assert settled_exchanges(con) == american | {"COIN": None, "XETR": None, "XTSE": "XTSE"}


@pytest.mark.parametrize("options", [(), ("--column", "ticker=company")])
def test_company_names_are_matched_and_never_become_stocks(imported, stored, options):
    imported("stocks", STOCKS)
    names = "Norvik Pumps, Inc.", "Talmar", "HOME DEPOT", "Veldt Mining Corp", "Quorl", "ZRX"
    printed = imported("news", news(*names, column="company"), options=options)
    assert "3 of 6 items" in printed and "Veldt Mining Corp, Quorl" in printed
    assert stored("SELECT title, ticker FROM news") == [
        ("Item 0", "NRVK"),
        ("Item 1", "TLMR"),
        ("Item 2", "HD"),
    ]


def test_a_name_among_tickers_is_matched_and_the_tickers_stay(imported, stored):
    imported("stocks", STOCKS)
    imported("news", news("AAPL", "MSFT", "Talmar"))
    assert stored("SELECT ticker FROM news") == [("AAPL",), ("MSFT",), ("TLMR",)]


def test_headlines_are_shared_out_among_the_homes_stocks(imported, stored):
    titles = ["Norvik Pumps buys a plant from Talmar", "Rain is on the way"]
    file = " / ".join(["date,title", *(f"2024-05-08,{title}" for title in titles)])
    assert "polarity import stocks" in imported("news", file, fails=True)
    imported("stocks", STOCKS)
    assert "1 of 2 items" in imported("news", file)
    assert stored("SELECT ticker, title FROM news") == [("NRVK", titles[0]), ("TLMR", titles[0])]


def test_a_cell_is_split_only_into_tickers(imported, stored):
    imported(
        "news", news("AAPL MSFT", "$f $gm", "NYSE: KO; VOD LN Equity", "{'id': 1, 'at': 'X Y'}", "['T', 'V']")
    )
    tickers = " ".join(ticker for (ticker,) in stored("SELECT ticker FROM news"))
    assert tickers == "AAPL F GM KO MSFT T V VOD.L"


def test_the_users_other_columns_are_kept_corrected_and_undone(imported, stored, home, polarity):
    for kind, start in (
        ("stocks", "ticker,{} / A,{}"),
        ("news", "ticker,date,title,{} / A,2024-05-08,Up,{}"),
    ):
        imported(kind, start.format("sector,size", "Pumps,small"))
        assert "1 changed" in imported(kind, start.format("sector", "Valves"))
        assert "0 changed" in imported(kind, start.format("size", "small"))
        assert stored(f"SELECT extra FROM {kind}") == [({"sector": "Valves", "size": "small"},)]
        polarity("import", "undo", "--home", home.path)
        assert stored(f"SELECT extra['sector'] FROM {kind}") == [("Pumps",)]
