import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from polarity_assets.sources.exchanges import exchange_of
from polarity_assets.sources.universes import UNIVERSES, Stock
from polarity_assets.text.companies import CompanyMatcher, company_names, mentions, short_name

EURO_STOXX = UNIVERSES["eurostoxx50"].stocks
OTHERS = [
    Stock("V", "Visa Inc."),
    Stock("ORA.PA", "Orange S.A."),
    Stock("HD", "The Home Depot, Inc."),
    Stock("AMZN", "Amazon.com Inc"),
    Stock("TSLA", "Tesla"),
    Stock("TGT", "Target Corp"),
    Stock("GM", "General Motors Company"),
    Stock("BAC", "Bank of America"),
    Stock("T", "AT&T Inc."),
    Stock("8058.T", "Mitsubishi Corp"),
    Stock("TATASTEEL.NS", "Tata Steel"),
    Stock("TATAPOWER.NS", "Tata Power"),
    Stock("GOOG", "Alphabet Inc. Class C"),
    Stock("GOOGL", "Alphabet Inc. Class A"),
    Stock("NONE"),
]
MATCHER = CompanyMatcher([*EURO_STOXX, *OTHERS])


def marked(text, company):
    for mention in reversed(mentions(text, company)):
        text = f"{text[: mention.start]}[{text[mention.start : mention.end]}]{text[mention.end :]}"
    return text


@pytest.mark.parametrize(
    ("company", "text"),
    [
        ("Bank of America", "Bank of England holds rates"),
        ("Bank of America", "[Bank of America Corp] and [BofA]"),
        ("General Mills", "General Motors recalls trucks"),
        ("The Walt Disney Company", "[Disney]'s parks reopen"),
        ("Vinci", "A da Vinci sketch is sold"),
        ("Siemens", "Siemens Healthineers falls as [Siemens] gains"),
        ("Siemens Energy", "Siemens sells [Siemens Energy]"),
        ("Tata Steel", "Tata Motors gains"),
        ("Target", "Analyst lifts price target"),
        ("Target", "[Target] cuts its target"),
        ("Best Buy Co., Inc.", "[Best Buy Co., Inc.] raises its outlook"),
        ("JPMorgan Chase & Co", "[J.P. Morgan] settles"),
        ("Marks & Spencer", "[Marks and Spencer] shuts shops"),
        ("Royal Bank of Scotland Group plc", "[RBS] fined"),
        ("Deutsche Boerse", "[Deutsche Börse] bids"),
        ("Crédit Agricole", unicodedata.normalize("NFD", "[Crédit Agricole] bids")),
        ("Teva Pharmaceutical Industries", "[Teva Pharma] Wins Approval"),
        ("Standard Chartered", "[StanChart] cuts jobs"),
        ("Citigroup", "[Citi] cuts jobs in the City"),
        ("BP", "Markets[BP] gains"),
        ("gold", "[Gold] slips, and [gold] miners too"),
        ("$AAPL", "Long [$AAPL] and [$aapl]"),
        (company_names("Apple", ["Big Fruit"], "AAPL"), "[Apple] ([AAPL]), or [Big Fruit]"),
        ("", "Nobody is named"),
    ],
)
def test_a_mention_covers_the_name_as_written(company, text):
    assert marked(text.replace("[", "").replace("]", ""), company) == text


@pytest.mark.parametrize(
    ("text", "is_subject"),
    [
        ("Acmex Bank Maintains Sell on Boltix", False),
        ("Acmex Bank downgrades Boltix", False),
        ("Acmex Bank cuts Boltix to hold as orders slow", False),
        ("Acmex Bank Lifts PT on Boltix (BOLT)", False),
        ("Acmex Bank initiates coverage of Boltix", False),
        ("Boltix downgraded to Hold at Acmex Bank", False),
        ("Boltix Revenue Up 46%, Acmex Bank Reaffirms Buy", False),
        ("Boltix Stock Sinks On Acmex Bank Downgrade", False),
        ("Boltix is worth much more, Acmex Bank says", False),
        ("Rally has further to run: Acmex Bank", False),
        ("Acmex Bank sees a weaker dollar", False),
        ("Acmex Bank analysts like Boltix", False),
        ("Boltix to Present at the Acmex Bank Healthcare Conference", False),
        ("Acmex Bank downgraded to Sell at Boltix", True),
        ("Acmex Bank downgrades its profit outlook", True),
        ("Acmex Bank cuts 3,000 jobs", True),
        ("Acmex Bank raises profit target", True),
        ("Acmex Bank keeps Buy rating at Boltix", True),
        ("Acmex Bank upgrades mobile app", True),
        ("Acmex Bank says weak markets hurt profit", True),
        ("Its losses were smaller than feared, Acmex Bank says", True),
        ("Job cuts loom at Acmex Bank", True),
    ],
)
def test_a_broker_is_not_the_subject(text, is_subject):
    assert [mention.is_subject for mention in mentions(text, "Acmex Bank")] == [is_subject]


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
        ("Analyst Raises Price Target On Tesla", "TSLA"),
        ("Tesla Registrations Rebound", "TSLA"),
        ("SAP profit falls", "SAP.DE"),
        ("Tariffs sap demand", ""),
        ("Tariffs Sap Demand", ""),
        ("L’Oreal and Hermes lead Paris higher", "OR.PA RMS.PA"),
        ("adidas drops Saint Gobain", "ADS.DE SGO.PA"),
        ("Siemens Energy jumps", "ENR.DE"),
        ("Siemens Healthineers jumps", ""),
        ("Mitsubishi Motors recalls cars", ""),
        ("Leonardo da Vinci sketch is sold", ""),
        ("Deutsche Bank Maintains Sell on Sanofi", "SAN.PA"),
        ("Bank of England and General Mills", ""),
        ("Mitsubishi Heavy Industries (TSE:7011) Gains", ""),
        ("Trading House (TSE:8058) Gains", "8058.T"),
        ("Visa of Japan is a made-up name", ""),
        ("GM&E is another", ""),
        ("Essilor Luxottica gains", "EL.PA"),
        ("GM recalls trucks", "GM"),
        ("Outage at T-Mobile", ""),
        ("Tata gains", ""),
        ("TSLA's margin shrinks", "TSLA"),
        ("Alphabet beats estimates", "GOOG GOOGL"),
        ("Bayern win again", ""),
        ("Home Depot slumps as Amazon expands", "HD AMZN"),
        ("Buying $NONE and (NYSE:HD)", "NONE HD"),
        ("", ""),
    ],
)
def test_a_text_goes_only_to_the_stocks_that_it_surely_names(text, tickers):
    assert MATCHER.tickers_in(text) == set(tickers.split())


@pytest.mark.parametrize(
    ("cell", "tickers"),
    [("Target", "TGT"), ("VISA INC", "V"), ("SAP.DE", "SAP.DE"), ("Siemens Healthineers AG", ""), ("", "")],
)
def test_a_cell_of_a_column_of_companies_needs_no_context(cell, tickers):
    assert MATCHER.tickers_named(cell) == set(tickers.split())


def test_a_short_name_has_no_legal_form():
    names = ["The Home Depot, Inc.", "Orange S.A.", "Clorox Company (The)", "Eli Lilly and Company", "Group"]
    assert list(map(short_name, names)) == ["Home Depot", "Orange", "Clorox", "Eli Lilly", "Group"]


def test_the_euro_stoxx_has_fifty_stocks_on_the_exchanges_that_their_tickers_name():
    assert len({stock.ticker for stock in EURO_STOXX}) == 50
    for stock in EURO_STOXX:
        assert exchange_of(stock.ticker) == stock.exchange
        for name in (stock.name, *stock.aliases):
            assert MATCHER.tickers_in(f"{name} shares rise") == {stock.ticker}


WORDS = ["Acme", "Bank", "of", "AB", "ab", "Inc", "says", "İß", "é\u0301", "ﬁ"]
PIECES = st.sampled_from([*WORDS, *" " * 6, *"$&-.,'(:\n"])


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(PIECES, max_size=16).map("".join), st.lists(PIECES, max_size=5).map("".join))
def test_mentions_lie_in_the_text_in_order(text, company):
    bounds = [bound for mention in mentions(text, company) for bound in mention[:2]]
    assert bounds == sorted(bounds) and all(0 <= bound <= len(text) for bound in bounds)
    assert CompanyMatcher([("X", company, None)]).tickers_in(text) <= {"X"}


def test_matching_loads_no_heavy_library():
    script = """import sys; from polarity_assets.text.companies import mentions
assert mentions("Acme gains", "Acme") and not {"numpy", "pandas", "pyarrow"} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", script], check=True)
