import pytest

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
    named = {
        *exchanges._YAHOO_SUFFIXES.values(),
        *exchanges._INDEXES.values(),
        *exchanges._COMMON_NAMES.values(),
    }
    assert {name for name in named if calendar_name(name) != name} == set()
