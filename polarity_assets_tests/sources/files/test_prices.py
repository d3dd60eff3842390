import json

import pandas as pd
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


@pytest.mark.parametrize("bad", ["0", "-1.5", "(1.5)", "inf", "1e999", "1.2M", "1,5", "about 3", "#REF!"])
def test_a_bad_price_is_left_out_and_shown_with_its_place(closes, warnings, bad):
    assert closes("1.5", "2.5", bad) == ["1.5", "2.5"]
    assert "in.csv, row 4, column 'close'" in warnings[0]


@pytest.mark.parametrize(("bad", "good"), [(3, 3), (5, 95)])
def test_one_more_bad_price_than_a_few_refuses_the_file(closes, bad, good):
    assert len(closes(*["x"] * bad, *["1.5"] * good)) == good
    with pytest.raises(PolarityError, match=f"{bad + 1} of {bad + good} rows cannot be read. Over 5%"):
        closes(*["x"] * (bad + 1), *["1.5"] * (good - 1))


def test_bloombergs_gaps_are_shown_and_never_refuse_a_file(closes, warnings):
    assert closes(*["#N/A N/A"] * 9, "1.5") == ["1.5"]
    assert "Left out 9 of 10 rows" in warnings[0]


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
        "Date,Close,Close,Low\n,NA,LOW,NA\n2018-03-13,1,2,9\n",
        "Price,Date,Close,Close\nTicker,,NA,LOW\n0,2018-03-13,1,2\n",
        "Price,Close,,Low,\nTicker,NA,LOW,NA,LOW\nDate,,,,\n2018-03-13,1,2,9,9\n",
        "Attributes,Close,Close\nSymbols,NA,LOW\nDate,,\n2018-03-13,1,2\n",
        ",Date,Close_NA,Close_LOW,Open_NA\n0,2018-03-13,1,2,9\n",
        ",\"('Date', '')\",\"('Close', 'NA')\",\"('Close', 'LOW')\"\n0,2018-03-13,1,2\n",
        ",Date,NA,LOW\n0,2018-03-13,1,2\nTotal,,1,2\n",
        "NA,2018-03-13,1\nLOW,2018-03-13,2\n",
        "Security,NA,NA,LOW,LOW\nField,HIGH,CLOSE,HIGH,CLOSE\nDate,,,,\n2018-03-13,9,1,9,2\n",
        ",Instrument,Date,Price Close\n0,NA,2018-03-13T00:00:00Z,1\n1,LOW,2018-03-13T00:00:00Z,2\n",
        "date,ticker,field,value\n2018-03-13,NA,PX_LAST,1\n2018-03-13,NA,PX_VOLUME,9\n"
        "2018-03-13,LOW,PX_LAST,2\n",
        "gvkey,iid,datadate,tic,conm,prccd\n1,01,20180313,NA,N CORP,1\n2,01,20180313,LOW,L INC,2\n",
        "PERMNO,Ticker,DlyCalDt,DlyPrc,DlyClose\n1,NA,2018-03-13,1,\n2,LOW,2018-03-13,2,2\n",
        "PERMNO,date,TICKER,TSYMBOL,PRC,BID\n1,13MAR2018,NA,N,-1,9\n2,13MAR2018,LOW,L,2,9\n",
        '{"results": [{"T": "NA", "c": 1, "t": 1520971200000}, {"T": "LOW", "c": 2, "t": 1520971200000}]}',
        '{"bars": {"NA": [{"t": "2018-03-13T04:00:00Z", "c": 1}], "LOW": [{"t": "2018-03-13", "c": 2}]}}',
        '{"NA": {"1520899200000": 1}, "LOW": {"1520899200000": 2}}',
        '{"2018-03-13": {"NA": 1, "LOW": 2}}',
        '{"datatable": {"columns": [{"name": "ticker"}, {"name": "date"}, {"name": "close"}],'
        ' "data": [["NA", "2018-03-13", 1], ["LOW", "2018-03-13", 2]]}}',
        "ticker,date,close\nＮＡ,2018-03-13,1\nLOW,2018-03-13,2\n",
        "PERMNO,date,TICKER,PRC\n" + "1,20180312,,\n" * 9 + "1,20180313,NA,1\n2,20180313,LOW,2\n",
        '{"columns": [["Close", "NA"], ["Close", "LOW"]], "index": [1520899200000], "data": [[1, 2]]}',
        '{"NA": {"2018-03-13": {"close": 1}}, "LOW": {"2018-03-13": {"close": 2}}}',
        '{"NA": {"c": [1], "t": [1520899200], "s": "ok"}, "LOW": {"c": [2], "t": [1520899200], "s": "ok"}}',
        '[{"ticker": "NA", "adjusted": true, "results": [{"c": 1, "t": 1520913600000}]},'
        ' {"ticker": "LOW", "adjusted": true, "results": [{"c": 2, "t": 1520913600000}]}]',
        '{"stockList": [{"symbol": "NA", "historical": [{"date": "2018-03-13", "close": 1}]},'
        ' {"symbol": "LOW", "historical": [{"date": "2018-03-13", "close": 2}]}]}',
        "ID,DATE,CURRENCY,px_last\nNA US Equity,2018-03-13,USD,1\nLOW US Equity,2018-03-13,USD,2\n",
        "RIC,Trade Date,Universal Close Price\nNA.O,03/13/2018,1\nLOW.N,03/13/2018,2\n",
        "fsym_id,p_date,p_price,ticker_region\nX,2018-03-13,1,NA-US\nY,2018-03-13,2,LOW-US\n",
        '{"columns": ["NA", "LOW"], "index": [1520899200000], "data": [[1, 2]]}',
        """{"('Close', 'NA')": {"1520899200000": 1}, "('Close', 'LOW')": {"1520899200000": 2}}""",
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


@pytest.mark.parametrize(
    "text",
    [
        "Security,NA US Equity\nPeriod,D\nCurrency,USD\n,\nDate,PX_LAST\n3/13/2018,1\n",
        "NA US Equity,\nDate,PX_LAST\n3/13/2018,1\n",
        "Date,Close,High\n,NA,NA\n2018-03-13,1,9\n",
        '{"ticker": "NA", "adjusted": true, "results": [{"o": 9, "c": 1, "t": 1520913600000}]}',
        '{"Meta Data": {"2. Symbol": "NA"}, "Time Series (Daily)": {"2018-03-13": {"4. close": "1"}}}',
        '{"status": "OK", "from": "2018-03-13", "symbol": "NA", "open": 9, "close": 1}',
        '{"meta": {"symbol": "NA"}, "values": [{"datetime": "2018-03-13", "close": "1"}], "status": "ok"}',
    ],
)
def test_a_stock_may_be_named_beside_its_table(read, text):
    (row,) = read("prices", text, "date close ticker")
    assert row == "2018-03-13 1.0 NA"


@pytest.mark.parametrize(
    "text",
    [
        "REPORT\ndate,close\n2018-03-13,1\n",
        "date,close\n,EUR\n2018-03-13,1\n",
        "2018-03-13,1\n",
        "name,date,close\nWorld Index,2018-03-13,1\n",
        "id,date,close\n7,2018-03-13,1\n",
        'Date,Close Close price adjusted for splits.,Volume\n"Mar 13, 2018",1.00,"1,200"\n',
        '{"c": [1], "t": [1520899200], "s": "ok"}',
        '{"Close": {"1520899200000": 1}, "Open": {"1520899200000": 9}}',
        '{"dataset": {"column_names": ["Date", "Close"], "data": [["2018-03-13", 1]]}}',
    ],
)
def test_no_stock_is_made_of_a_title_or_a_unit(read, text):
    assert read("prices", text, "ticker date close", ticker="A") == ["A 2018-03-13 1.0"]


@pytest.mark.parametrize(
    "text",
    [
        ",NA US Equity,LOW US Equity\n,Last Price,Last Price\nDates,PX_LAST,PX_LAST\n"
        "3/13/2018,1,#N/A N/A\n3/14/2018,#N/A N/A,2\n",
        "NA US Equity,,,LOW US Equity,\nDate,PX_LAST,,Date,PX_LAST\n3/13/2018,1,,3/14/2018,2\n",
    ],
)
def test_bloombergs_wide_layouts(read, text):
    rows = read("prices", text, "date close ticker")
    assert rows == ["2018-03-13 1.0 NA", "2018-03-14 2.0 LOW"]


@pytest.mark.parametrize("header", ["TICKER,date,PRC,CFACPR", "tic,datadate,prccd,ajexdi"])
def test_a_vendors_factor_adjusts_the_closes(read, header):
    text = f"{header}\nA,20240312,80,2\nA,20240313,41,1\nA,20240314,42,0\n"
    assert read("prices", text, "close adj_close") == ["80.0 40.0", "41.0 41.0", "42.0 None"]


@pytest.mark.parametrize("saved", ["as it is", "reset", "swapped", "closes", "stacked", "parquet", "excel"])
def test_a_yfinance_download_however_it_was_kept(read, tmp_path, saved):
    columns = pd.MultiIndex.from_product([["Close", "Low"], ["NA", "LOW"]], names=["Price", "Ticker"])
    frame = pd.DataFrame([[1, 2.0, 9, 9]], pd.DatetimeIndex(["2018-03-13"], name="Date"), columns)
    frame.to_parquet(tmp_path / "parquet")
    frame.to_excel(tmp_path / "excel.xlsx")
    source = {
        "as it is": frame,
        "reset": frame.reset_index(),
        "swapped": frame.swaplevel(axis=1),
        "closes": frame["Close"],
        "stacked": frame.stack(future_stack=True),
        "parquet": tmp_path / "parquet",
        "excel": tmp_path / "excel.xlsx",
    }[saved]
    assert read("prices", source, "ticker date close") == ["NA 2018-03-13 1.0", "LOW 2018-03-13 2.0"]


def test_yahoos_own_reply(read):
    chart = {
        "meta": {"symbol": "NA", "validRanges": ["1d", "5d", "1mo"]},
        "timestamp": [1520947800, 1521034200, 1521120600],
        "events": {"dividends": {"1521034200": {"amount": 0.5, "date": 1521034200}}},
        "indicators": {
            "quote": [{"open": [9, 9, 9], "close": [None, 2, 3]}],
            "adjclose": [{"adjclose": [None, 1.5, 3]}],
        },
    }
    text = json.dumps({"chart": {"result": [chart], "error": None}})
    assert read("prices", text, "ticker date close adj_close") == [
        *["NA 2018-03-13 None None", "NA 2018-03-14 2.0 1.5", "NA 2018-03-15 3.0 3.0"]
    ]


def test_one_letter_tickers_are_not_taken_for_polygons_fields(read):
    text = json.dumps({ticker: [{"date": "2018-03-13", "close": 1}] for ticker in "CT"})
    assert read("prices", text, "ticker close") == ["C 1.0", "T 1.0"]


def test_crsps_share_class_is_added_only_where_two_stocks_share_a_ticker(read):
    text = "PERMNO,date,TICKER,SHRCLS,PRC\n1,20240313,BRK,A,9\n2,20240313,BRK,B,4\n3,20240313,GOOGL,A,5\n"
    assert read("prices", text, "ticker") == ["BRK-A", "BRK-B", "GOOGL"]


def test_a_header_may_have_long_names(read):
    text = "Names Date,Ticker Symbol,Price or Bid/Ask Average,Volume of the day\n03/13/2024,A,-4,9\n"
    assert read("prices", text, "ticker date close") == ["A 2024-03-13 4.0"]


@pytest.mark.parametrize("header", [",DAY,LOW", "Price,Close,Close\nTicker,DAY,LOW\nDate,,"])
def test_day_is_a_ticker_in_a_wide_table(read, header):
    assert read("prices", f"{header}\n2018-03-13,1,2\n", "ticker close") == ["DAY 1.0", "LOW 2.0"]
