import pytest

from polarity_assets.sources.exchanges import exchange_of
from polarity_assets.sources.universes import UNIVERSES, Stock
from polarity_assets.text.companies import CompanyMatcher as StockMatcher

EURO_STOXX = UNIVERSES["eurostoxx50"].stocks
OTHERS = [
    Stock("V", "Visa Inc."),
    Stock("ORA.PA", "Orange S.A."),
    Stock("HD", "The HomeFolder Depot, Inc."),
    Stock("AMZN", "Amazon.com Inc"),
    Stock("NONE"),
]
MATCHER = StockMatcher([*EURO_STOXX, *OTHERS])


@pytest.mark.parametrize(
    ("text", "tickers"),
    [
        ("Visa beats estimates", "V"),
        ("Why Visa (V) Is Climbing", "V"),
        ("Regulators probe Visa over card fees", "V"),
        ("Visa rules tightened for students", ""),
        ("US Tightens Visa Rules For Students", ""),
        ("Students face visa delays", ""),
        ("Orange's profit rises", "ORA.PA"),
        ("Orange juice futures soar", ""),
        ("Wildfire spreads across Orange County", ""),
        ("Total to buy wind farms", "TTE.PA"),
        ("Total sales fell sharply", ""),
        ("Oil majors report: Total output falls", ""),
        ("SAP profit falls", "SAP.DE"),
        ("Tariffs sap demand", ""),
        ("Tariffs Sap Demand", ""),
        ("L’Oreal and Hermes lead Paris higher", "OR.PA RMS.PA"),
        ("adidas drops Saint Gobain", "ADS.DE SGO.PA"),
        ("Siemens Energy jumps", "ENR.DE"),
        ("Bayern win again", ""),
        ("HomeFolder Depot slumps as Amazon expands", "HD AMZN"),
        ("", ""),
    ],
)
def test_names_are_told_from_ordinary_words(text, tickers):
    assert MATCHER.tickers_in(text) == set(tickers.split())


def test_the_euro_stoxx_has_fifty_stocks_on_the_exchanges_that_their_tickers_name():
    assert len({stock.ticker for stock in EURO_STOXX}) == 50
    for stock in EURO_STOXX:
        assert exchange_of(stock.ticker) == stock.exchange
        for name in (stock.name, *stock.aliases):
            assert MATCHER.tickers_in(f"{name} shares rise") == {stock.ticker}
