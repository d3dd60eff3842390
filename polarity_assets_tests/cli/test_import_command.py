import pyarrow.parquet as pq
import pytest

from polarity_assets.warehouse.connections import writing

NEWS = "ticker,date,title\nA,2018-03-13,Profit rises\nA,2018-03-13,Profit rises\nB,2018-03-14,\n"


@pytest.fixture
def load(polarity, home, tmp_path):
    """Imports files, given by their names and content."""

    def load(kind, files, *options, fails=False):
        for name, content in files.items():
            (tmp_path / name).write_text(content, encoding="utf-8")
        paths = [tmp_path / name for name in files]
        return polarity("import", kind, *paths, *options, "--home", home.path, fails=fails).output

    return load


def rows(home, sql):
    with writing(home) as con:
        return con.execute(f"{sql} ORDER BY ALL").fetchall()


def adjusted(home):
    return [pytest.approx(row[1]) for row in rows(home, "SELECT date, adj_close FROM prices")]


def test_import_says_what_it_read(polarity, home):
    assert polarity("import", "news", "-", "--home", home.path, input=NEWS).output.splitlines() == [
        "Read 3 rows from standard input.",
        "  Stocks:   1 (A)",
        "  Dates:    2018-03-13 to 2018-03-13",
        "  Columns:  ticker = ticker, date = date, title = title",
        "  Left out: 1 blank text, 1 duplicate",
        "Stored: 1 new, 0 changed, 0 already there.",
        "Exchanges: 1 in New York (XNYS).",
        "No prices for 1 of 1 news items: 1 about stocks with none (A).",
    ]


def test_a_dry_run_stores_nothing_and_a_repeat_changes_nothing(load, home):
    def store():
        return [rows(home, f"FROM {table}") for table in ("news", "imports", "left_out_rows", "news_undo")]

    assert "nothing was stored: 1 new" in load("news", {"news.csv": NEWS}, "--dry-run")
    assert not any(store())
    load("news", {"news.csv": NEWS})
    once = store()
    assert "0 new, 0 changed, 1 already there" in load("news", {"news.csv": NEWS})
    assert store() == once


def test_undo(load, polarity, home):
    load("news", {"news.csv": NEWS})
    assert "1 row removed" in polarity("import", "undo", "--home", home.path).output
    assert rows(home, "FROM news") == []


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("ticker,date,title\nA,someday,Up\n", "z.csv, row 2, column 'date': 'someday'"),
        ("ticker,date,title\n" + "A,2018-03-13,Der Vorstand tritt zurück\n" * 9, "mostly not English"),
    ],
)
def test_a_bad_file_leaves_the_store_as_it_was(load, home, monkeypatch, bad, message):
    monkeypatch.setattr("polarity_assets.ingest.importing.NEWS_PART_BYTES", 1)
    assert message in load("news", {"news.csv": NEWS, "z.csv": bad}, fails=True)
    assert rows(home, "FROM news") == rows(home, "FROM imports") == []


def test_options_reach_the_reader(load, home):
    files = {"in.csv": "When;Last price;Close\n01/02/2018;1.234;9\n"}
    options = ["--column", "close=Last price", "--column", "date=When", "--date-format", "%d/%m/%Y"]
    load("prices", files, *options, "--ticker", "ads.de", "--decimal-mark", ",")
    assert rows(home, "SELECT ticker, date::VARCHAR, close FROM prices") == [("ADS.DE", "2018-02-01", 1234)]


def test_one_file_a_ticker(load, home):
    load("prices", {"NA.csv": "date,close\n2018-03-13,1", "0700.HK.csv": "date,adj close\n2018-03-13,2"})
    assert rows(home, "SELECT ticker, close, adj_close FROM prices") == [("0700.HK", 2, 2), ("NA", 1, 1)]


def test_conflicting_prices_are_named_by_file_and_row(load):
    files = {name: f"date,close\n2018-03-13,{close}" for name, close in [("x.csv", 1), ("y.csv", 2)]}
    output = load("prices", files, "--ticker", "A", fails=True)
    assert "x.csv, row 2; " in output
    assert "y.csv, row 2: A has two different prices on 2018-03-13" in output


@pytest.mark.parametrize(
    ("closes", "split", "expected"),
    [
        ((100, 51, 52), "2", [50, 51, 52]),
        ((10, 101, 102), "1:10", [100, 101, 102]),
        ((50, 51, 52), "2", [50, 51, 52]),
        ((100, 51, 52), "0", [100, 51, 52]),
    ],
    ids=["split", "reverse split", "already adjusted", "crash"],
)
def test_closes_are_adjusted_only_from_split_data(load, home, closes, split, expected):
    lines = [f"2018-03-1{day},{close},{split if day == 1 else 0}" for day, close in enumerate(closes)]
    load("prices", {"A.csv": "\n".join(["Date,Close,Stock Splits", *reversed(lines)])})
    assert adjusted(home) == expected


@pytest.mark.parametrize(
    "later",
    ["date,close,adj close\n2018-03-14,102,51\n", "date,close\n2018-03-14,102\n"],
    ids=["export", "raw"],
)
def test_files_on_different_scales_are_joined_without_a_jump(load, home, later):
    load("prices", {"x.csv": "date,close,adj close\n2018-03-13,100,90\n", "y.csv": later}, "--ticker", "A")
    assert adjusted(home) == [90, 91.8]


@pytest.mark.parametrize(("kind", "count"), [("prices", 15), ("news", 4)])
def test_every_users_file_loads_as_its_clean_twin(polarity, home, shared_data, kind, count):
    folder, options = shared_data / "user-files", ["--ticker", "ADS.DE", "--home", home.path]
    assert f"{count} new" in polarity("import", kind, folder / f"{kind}-clean.csv", *options).output
    for file in folder.glob(f"{kind}-*"):
        assert f"0 new, 0 changed, {count} already there" in polarity("import", kind, file, *options).output


@pytest.mark.slow
@pytest.mark.parametrize("corpus", ["reuters-headlines", "reuters-articles", "yahoo-2026"])
def test_the_public_corpora_need_no_options(polarity, home, shared_data, corpus):
    for file in ("stocks.csv", "prices.parquet", "news.parquet"):
        polarity("import", file.split(".")[0], shared_data / corpus / file, "--home", home.path)
    accounted = (
        "SELECT (SELECT count() FROM news) + coalesce(sum(copies), 0) FROM left_out_rows WHERE kind = 'news'"
    )
    assert rows(home, accounted) == [(pq.read_metadata(shared_data / corpus / "news.parquet").num_rows,)]
