from datetime import date

import pyarrow as pa
import pytest

from polarity_assets.errors import PolarityError
from polarity_assets.ingest.importing import import_files
from polarity_assets.ingest.loading import store_news, store_prices
from polarity_assets.ingest.undoing import undo_import
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.sources.records import NEWS_SCHEMA, PRICES_SCHEMA
from polarity_assets.warehouse.connections import writing

HEADERS = {"news": "ticker,date,title,link", "prices": "ticker,date,close", "stocks": "ticker,name"}


@pytest.fixture
def load(home, tmp_path):
    def load(kind, *lines):
        (tmp_path / "in.csv").write_text("\n".join([HEADERS[kind], *lines]))
        import_files(home, kind, [tmp_path / "in.csv"], ReadOptions())

    return load


def rows(home, sql):
    with writing(home) as con:
        return con.execute(f"{sql} ORDER BY ALL").fetchall()


def closes(first_day, *values):
    return [f"A,2018-03-{day:02},{value}" for day, value in enumerate(values, first_day)]


def harvest_closes(home, first_day, *values):
    days = [{"ticker": "A", "date": date(2018, 3, d), "close": v} for d, v in enumerate(values, first_day)]
    with writing(home) as con:
        store_prices(con, pa.Table.from_pylist(days, PRICES_SCHEMA))


@pytest.mark.parametrize(
    ("kind", "first", "second"),
    [
        ("news", ["A,2018-03-06,Up,https://b"], ["A,2018-03-06,Up,https://a", "A,2018-03-07,Down,", "A,,x,"]),
        ("prices", closes(1, 10, 11, 12), closes(3, 13, 14, "")),
        ("stocks", ["A,Acme"], ["A,Wrong", "B,Bolt"]),
    ],
)
def test_each_undo_goes_one_import_back(home, load, kind, first, second):
    load(kind, *first)
    before = rows(home, f"FROM {kind}")
    load(kind, *second)
    load(kind, *second)
    assert undo_import(home)[3:] == (1, 1)
    assert rows(home, f"FROM {kind}") == before
    assert rows(home, "FROM left_out_rows") == []
    undo_import(home)
    assert rows(home, f"FROM {kind}") == []
    with pytest.raises(PolarityError, match="no import to undo"):
        undo_import(home)


def test_undo_of_one_kind_leaves_later_imports_of_others(home, load):
    load("prices", *closes(1, 10))
    load("stocks", "A,Acme")
    undo_import(home, "prices")
    assert (rows(home, "FROM prices"), len(rows(home, "FROM stocks"))) == ([], 1)


def test_a_dry_run_undoes_nothing(home, load):
    load("stocks", "A,Acme")
    assert undo_import(home, dry_run=True).removed == 1
    assert len(rows(home, "FROM stocks")) == 1


def test_undo_makes_the_next_build_start_over(home, load):
    load("stocks", "A,Acme")
    with writing(home) as con:
        required = con.execute("FROM (DESCRIBE last_build) WHERE \"null\" = 'NO'").fetchall()
        for name, *_ in required:
            con.execute(f'ALTER TABLE last_build ALTER "{name}" DROP NOT NULL')
        con.execute("INSERT INTO last_build (month) VALUES ('2018-03')")
    undo_import(home)
    assert rows(home, "FROM last_build") == []


def test_news_that_a_harvest_also_brought_stays(home, load):
    load("news", "A,2018-03-06,Both,", "A,2018-03-06,Imported,")
    item = {"ticker": "A", "published_on": date(2018, 3, 6), "title": "Both"}
    with writing(home) as con:
        store_news(con, pa.Table.from_pylist([item], NEWS_SCHEMA))
    undo_import(home)
    assert rows(home, "SELECT title FROM news") == [("Both",)]


def test_prices_that_a_harvest_also_brought_stay(home, load):
    load("prices", *closes(1, 10, 11, 12))
    harvest_closes(home, 2, 11, 12, 13)
    assert undo_import(home).removed == 1
    assert rows(home, "SELECT adj_close FROM prices") == [(11,), (12,), (13,)]


def test_undo_leaves_no_jump_before_prices_harvested_since(home, load):
    load("prices", *closes(1, 100, 102, 104, 106))
    load("prices", *closes(1, 50, 51, 52, 53))
    harvest_closes(home, 3, 52, 53, 54)
    undo_import(home)
    assert rows(home, "SELECT adj_close FROM prices") == [(100,), (102,), (104,), (106,), (108,)]
    undo_import(home)
    assert rows(home, "SELECT day(date) FROM prices") == [(3,), (4,), (5,)]
