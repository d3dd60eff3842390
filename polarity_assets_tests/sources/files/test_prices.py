import pytest
from hypothesis import given
from hypothesis import strategies as st

from polarity_assets.errors import PolarityError


@pytest.fixture(scope="session")
def closes(read):
    def closes(*values, **options):
        text = "date;close\n" + "".join(f"2018-03-13;{value}\n" for value in values)
        return read("prices", text, "close", ticker="A", **options)

    return closes


@given(
    cents=st.lists(st.integers(1, 10**11), min_size=1, max_size=5),
    marks=st.sampled_from([",.", ".,", " ,", "'.", "\u202f,", "\xa0."]),
    form=st.sampled_from(["{}", "${}", "{} €", "EUR {}", "HK${}", "{}p", " {} "]),
)
def test_any_way_of_writing_a_price_gives_the_same_number(closes, cents, marks, form):
    written = [form.format(f"{value / 100:,.2f}".translate(str.maketrans(",.", marks))) for value in cents]
    assert closes(*written) == [str(value / 100) for value in cents]


def test_a_mark_that_could_be_either_is_settled_or_asked_about(closes):
    assert closes("1.234", "987,5") == ["1234.0", "987.5"]
    assert closes("1.234", "0.987") == ["1.234", "0.987"]
    assert closes("1.234", decimal_mark=",") == ["1234.0"]
    with pytest.raises(PolarityError, match=r"row 2.*--decimal-mark"):
        closes("1.234", "987")


@pytest.mark.parametrize("bad", ["0", "-1.5", "(1.5)", "inf", "1.2M", "1,5", "about 3"])
def test_a_bad_price_is_refused_with_its_place(closes, bad):
    with pytest.raises(PolarityError, match=r"in\.csv, row 4, column 'close'"):
        closes("1.5", "2.5", bad)


def test_blank_prices(closes):
    assert closes("", "null", "N/A", "NaN", "-", "2") == ["None"] * 5 + ["2.0"]


@pytest.mark.parametrize(
    "text",
    [
        "Symbol,Trade Date,Close (USD)\nna,2018-03-13,1\nLOW,2018-03-13,2\nTotal,,3\n",
        "Date,NA,LOW\n2018-03-13,1,2\n",
        "date,na,LOW,Remarks\n2018-03-13,1,2,checked\n",
        "Price, Close, Close\nTicker, NA, LOW\nDate, , \n2018-03-13, 1, 2\n",
        ",NA,LOW\n2018-03-13,1,2\n",
        "Index,NA.Open,NA.Close,LOW.Close\n2018-03-13,9,1,2\n",
        "Price,Close,Close,Low,Low\nTicker,NA,LOW,NA,LOW\nDate,,,,\n2018-03-13,1,2,9,9\n",
        "Ticker,NA,NA,LOW,LOW\nPrice,Open,Close,Open,Close\nDate,,,,\n2018-03-13,9,1,9,2\n",
        "Date,\"('Close', 'NA')\",\"('Close', 'LOW')\",\"('Low', 'NA')\"\n2018-03-13,1,2,9\n",
    ],
)
def test_layouts(read, text):
    assert read("prices", text, "ticker date close") == ["NA 2018-03-13 1.0", "LOW 2018-03-13 2.0"]


def test_two_closes_are_asked_about_unless_they_agree(read):
    text = "ticker,date,Close,Last price\nA,2018-03-13,1,{}\n"
    assert read("prices", text.format(1), "close") == ["1.0"]
    with pytest.raises(PolarityError, match=r"both 'Close' and 'Last price'.*--column close="):
        read("prices", text.format(2), "close")
    for choice in ("Last price", "LAST_PRICE", "4"):
        assert read("prices", text.format(2), "close", columns={"close": choice}) == ["2.0"]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("DATE,OPEN,HIGH,LOW\n2018-03-13,1,1,1", {}, "no close column. Its columns are 'DATE', 'OPEN'"),
        ("date,foo\n2018-03-13,1", {"ticker": "A"}, "no close column"),
        ("ticker,close\nA,1", {}, "no date column"),
        ("date,close\n2018-03-13,1", {}, "no ticker column.*--ticker"),
        ("ticker,date,close\nB,2018-03-13,1", {"ticker": "A"}, "row 2.*'B' is not A"),
        ("ticker,date,close\n,2018-03-13,1", {}, "row 2.*is blank"),
        ("ticker,date,close\nA,,1", {}, "row 2.*not a date"),
        ("ticker,date,close\nA,2018-03-13,1", {"columns": {"close": "Shut"}}, "no column 'Shut'"),
        ("ticker,date,close\nA,2018-03-13,1", {"columns": {"shut": "close"}}, "It can set: ticker, date"),
    ],
)
def test_refusals(read, text, options, message):
    with pytest.raises(PolarityError, match=message):
        read("prices", text, "close", **options)
