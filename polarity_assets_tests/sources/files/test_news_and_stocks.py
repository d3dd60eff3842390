import json
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files.language import LanguageTally
from polarity_assets.sources.files.tickers import ticker_in_name


@pytest.mark.parametrize("cell", ["na, 0700.hk", "NA|0700.HK;NA", "$NA $0700.HK", "['NA', '0700.HK']"])
def test_an_item_may_have_several_tickers(read, cell):
    text = f"tickers\tdate\theadline\n{cell}\t2018-03-13\tUp\nBRK B\t2018-03-13\tDown\n"
    assert read("news", text, "ticker title") == ["NA Up", "0700.HK Up", "BRK-B Down"]


def test_a_ticker_in_full_width_letters_is_no_companys_name(read):
    assert read("news", "ticker,date,title\nＡＣＭＥ,2018-03-13,Up\n", "ticker") == ["ACME"]


def test_a_name_whose_accent_is_saved_apart_is_no_ticker(read):
    assert read("news", "ticker,date,title\nNestle\u0301,2018-03-13,Up\n", "ticker") == ["Nestlé"]


def test_the_reply_of_a_news_api(read):
    item = {"symbols": ["TRUE", "NAN"], "created_at": "2018-03-13T09:30Z", "headline": 7, "summary": "S"}
    text = json.dumps({"news": [item | {"url": "U"}]})
    assert read("news", text, "ticker title body link") == ["TRUE 7 S U", "NAN 7 S U"]


def test_an_empty_content_column_gives_way_to_the_summary(read):
    assert read("news", "ticker,date,content,summary\nA,2018-03-13,,S\n", "body") == ["S"]


@pytest.mark.parametrize(
    ("name", "alone", "among_others"),
    [
        ("ADS.DE.csv", "ADS.DE", "ADS.DE"),
        ("0700.HK.csv.gz", "0700.HK", "0700.HK"),
        ("^GSPC.parquet", "^GSPC", "^GSPC"),
        ("aapl.csv", None, "AAPL"),
        ("ALL.csv", None, "ALL"),
        *((name, None, None) for name in ["news.csv", "prices-german.csv", "2018.csv", "Q1.csv", "-"]),
    ],
)
def test_a_files_name_may_be_its_ticker(name, alone, among_others):
    assert (ticker_in_name(Path(name), False), ticker_in_name(Path(name), True)) == (alone, among_others)


def test_stocks(read):
    text = 'Symbol,Company,Aliases,Exchange\nads.de,Adidas,"A, Inc, B",Xetra\nNA,,C|D,\n'
    assert read("stocks", text, "ticker name aliases exchange") == [
        "ADS.DE Adidas ['A, Inc', 'B'] XETR",
        "NA  ['C', 'D'] None",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "ACT Symbol|Security Name|Exchange\nA|Acme|NYSE Arca\nFile Creation Time: 0313201821:31||\n",
        '{"fields": ["cik", "name", "ticker", "exchange"], "data": [[1, "Acme", "A", "Nasdaq"]]}',
        "Fund holdings\n\nTicker,Name,Exchange\nA,Acme,New York Stock Exchange Inc.\n",
    ],
)
def test_published_lists_of_stocks(read, text):
    assert read("stocks", text, "ticker name exchange") == ["A Acme XNYS"]


def test_an_unknown_exchange_is_refused_or_ignored(read):
    with pytest.raises(PolarityError, match=r"row 2.*'Moon'.*--column exchange="):
        read("stocks", "ticker,exchange\nA,Moon\n", "exchange")
    assert read("stocks", "ticker,exchange\nA,Moon\n", "exchange", columns={"exchange": ""}) == ["None"]


def check_language(titles):
    tally = LanguageTally()
    tally.add(pa.array(titles))
    tally.check("The file")


TERSE = ["ADS.DE Q3 EPS up 5%", "Kone Oyj Q1 sales", "LVMH SALES SURGE", "Nestle ups dividend", "item 12"]
GERMAN = [
    "Gewinn steigt deutlich",
    "Siemens streicht Stellen",
    "Aktie fällt nach Zahlen",
    "Der Vorstand tritt zurück",
]


@pytest.mark.parametrize(
    "titles", [GERMAN, [*GERMAN, "Profit rises"], ["腾讯利润增长", "股价下跌", "Прибыль выросла"]]
)
def test_mostly_foreign_news_is_refused(titles):
    with pytest.raises(PolarityError, match="mostly not English"):
        check_language(titles)


def test_terse_english_outweighs_some_german():
    check_language([*TERSE, *GERMAN])
    with pytest.raises(PolarityError, match="about 62%"):
        check_language([*TERSE, *GERMAN, *GERMAN])


def test_no_five_real_headlines_pass_for_foreign(shared_data):
    titles = pq.read_table(shared_data / "yahoo-2026" / "news.parquet")["title"].to_pylist()
    for start in range(0, len(titles) - 5, 40):
        check_language([" ".join(title.split()[:4]) for title in titles[start : start + 5]])


def test_the_language_sample_is_even_over_a_long_file():
    tally = LanguageTally()
    for titles in [["Profit rises"] * 1000] * 3 + [[GERMAN[3]] * 1000] * 7:
        tally.add(pa.array(titles))
    with pytest.raises(PolarityError, match=r"about 7[01]%"):
        tally.check("The file")


WHEN = "2018-03-13T09:30Z"
ITEM = {"title": "Up", "url": "U", "author": {"url": "not this"}, "image": {"description": "not this"}}
CONTENT = {"title": "Up", "pubDate": WHEN, "provider": {"displayName": "W", "url": "not this"}}


@pytest.mark.parametrize(
    "document",
    [
        [ITEM | {"created": WHEN, "stocks": [{"name": "A", "exchange": "X"}], "source": "W"}],
        {"articles": [ITEM | {"publishedAt": WHEN, "symbol": "A", "source": {"id": None, "name": "W"}}]},
        {"feed": [ITEM | {"time_published": WHEN, "ticker_sentiment": [{"ticker": "A"}], "source": "W"}]},
        {"results": [ITEM | {"published_utc": WHEN, "tickers": ["A"], "publisher": {"name": "W"}}]},
        [{"symbol": "A", "content": CONTENT | {"canonicalUrl": {"url": "U"}}}],
        {"response": {"meta": {"hits": 1}, "docs": [ITEM | {"date": WHEN, "symbol": "A", "source": "W"}]}},
        {"17": ITEM | {"date": WHEN, "symbol": "A", "source": "W"}},
        {"hits": {"hits": [{"_index": "x", "_source": ITEM | {"date": WHEN, "symbol": "A", "source": "W"}}]}},
        [{"symbol": "A", "page": 1, "news": [ITEM | {"date": WHEN, "source": "W"}]}],
        [ITEM | {"date": WHEN, "symbol": "A", "_source": "W"}],
        {
            "meta": {"links": [{"url": "x"}], "images": [{"url": "y"}]},
            "data": [ITEM | {"date": WHEN, "symbol": "A", "source": "W"}],
        },
        {"f3a": ITEM | {"date": WHEN, "symbol": "A", "source": "W"}},
        {"A": [ITEM | {"date": WHEN, "source": "W"}]},
        {
            "title": "A feed",
            "items": [ITEM | {"date": WHEN, "symbol": "A", "source": "W"}],
            "tags": [{"x": 1}],
        },
        ITEM | {"date": WHEN, "stocks": [{"name": "A"}], "source": "W"},
    ],
)
def test_fields_are_found_inside_json(read, document):
    found = read("news", json.dumps(document), "ticker published_at title body link source")
    assert found == ["A 2018-03-13 09:30:00 Up  U W"]


def test_an_item_is_not_replaced_by_the_like_items_that_it_lists(read):
    item = {"title": "Up", "date": WHEN, "similar": [{"title": "Not this", "date": WHEN, "url": "U"}]}
    assert read("news", json.dumps([item]), "title", ticker="A") == ["Up"]


def test_of_several_summaries_the_lead_is_the_body(read):
    item = {
        "headline": {"main": "Up"},
        "pub_date": WHEN,
        "abstract": "A",
        "snippet": "S",
        "lead_paragraph": "L",
    }
    assert read("news", json.dumps({"response": {"docs": [item]}}), "title body", ticker="A") == ["Up L"]


def test_objects_that_pandas_saved_as_text_are_read_as_objects(read):
    text = (
        "date;title;source;stocks\n2018-03-13;Up;{'id': None, 'name': 'W'};[{'name': 'A'}, {'name': 'B'}]\n"
    )
    assert read("news", text, "ticker source") == ["A W", "B W"]


def test_a_dotted_path_names_a_field_and_no_stock_is_made_of_an_object(read):
    text = json.dumps([{"date": WHEN, "title": "Up", "stocks": [{"key": {"us": "A"}}]}])
    assert read("news", text, "ticker") == [""]
    assert read("news", text, "ticker", columns={"ticker": "stocks.key.us"}) == ["A"]
    with pytest.raises(PolarityError, match=r"'stocks' holds objects.*stocks\.key\.us"):
        read("news", text, "ticker", columns={"ticker": "stocks"})


def test_company_names_and_other_columns_are_handed_over(read):
    text = ",date,company,headline,desk\n0,2018-03-13,Norvik Pumps,Up,Oslo\n1,2018-03-13,,Down,\n"
    assert read("news", text, "ticker company extra") == [" Norvik Pumps [('desk', 'Oslo')]", "  []"]


def test_news_with_no_header_keeps_its_first_row(read):
    text = "A,2018-03-13,Profit rises\nB,2018-03-14,Orders fall again\n"
    assert read("news", text, "ticker title") == ["A Profit rises", "B Orders fall again"]


def test_a_table_in_memory_is_checked_as_a_file_is(read):
    table = pa.table({"Symbol": ["A"], "Published": ["2018-03-13 09:30"], "Headline": ["Up"]})
    assert read("news", table.to_pandas(), "published_at title", timezone="UTC") == ["2018-03-13 09:30:00 Up"]
    with pytest.raises(PolarityError, match=r"news, row 1.*no time zone"):
        read("news", table, "title")


def test_a_post_takes_no_title_from_its_stock(read):
    post = {"body": "Up", "created_at": WHEN, "symbols": [{"symbol": "A", "title": "A Inc."}]}
    assert read("news", json.dumps([post]), "ticker title body") == ["A  Up"]


def test_news_may_be_listed_by_date(read):
    text = json.dumps({"2018-03-13": [{"title": "Up"}], "2018-03-14": [{"title": "Down"}]})
    assert read("news", text, "published_on title", ticker="A") == ["2018-03-13 Up", "2018-03-14 Down"]


def test_a_column_chosen_by_number_keeps_a_first_row_that_names_nothing(read):
    assert read("stocks", "AAPL\nMSFT\n", "ticker", columns={"ticker": "1"}) == ["AAPL", "MSFT"]
