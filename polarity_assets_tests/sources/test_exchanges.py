import pytest

from polarity_assets.markets import INDEXES, MARKETS
from polarity_assets.sources import exchanges
from polarity_assets.sources.exchanges import calendar_name, exchange_of


@pytest.mark.parametrize(
    ("ticker", "exchange"),
    [
        ("NKE", "XNYS"),
        ("BRK.B", "XNYS"),
        ("0700.HK", "XHKG"),
        ("BT.A.L", "XLON"),
        ("^GDAXI", "XETR"),
        ("^NEW", None),
        ("A.XYZ", None),
        ("VOD LN EQUITY", "XLON"),
        ("TSE:7203", "XTKS"),
        ("TSE:RY", "XTSE"),
        ("TAL1T.TL", "XTAL"),
        ("DGR1R.RG", "XRIS"),
        ("IGN1L.VS", "XLIT"),
        ("EMAAR.AE", "XDFM"),
        ("BTC-USD", "24/7"),
        ("EURUSD=X", "24/5"),
        ("BAC-PL", "XNYS"),
        ("0700", None),
        ("CL=F", None),
        ("M&M", None),
        ("DE000A1EWWW0", None),
        ("EURONEXT:AIR", None),
        ("VOD ZZ EQUITY", None),
        ("NORVIK PUMPS INC", None),
    ],
)
def test_the_suffix_gives_the_exchange(ticker, exchange):
    assert exchange_of(ticker) == exchange


def test_stated_names_are_read_loosely():
    assert [calendar_name(name) for name in ("nasdaq", "Euronext Paris", "xetr", "Atlantis")] == [
        "XNYS",
        "XPAR",
        "XETR",
        None,
    ]


def test_every_exchange_named_has_a_calendar():
    named = {market.calendar for market in MARKETS} | {calendar for calendar, _ in INDEXES.values()}
    named |= set(exchanges._COMMON_NAMES.values())
    assert {name for name in named if calendar_name(name) != name} == set()
