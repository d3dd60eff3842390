import pytest

from polarity_assets.ingest.undoing import undo_import

HEADER = "ticker,date,title,link"
OTHER = "A,2024-03-01T09:41Z,Other,"
STORY = "SELECT month, published_on::VARCHAR, published_at, time_precision FROM news WHERE title = 'Up'"
DATED = ("2024-03", "2024-03-01", None, "date")


def lines(*rows):
    return " / ".join([HEADER, *rows])


@pytest.mark.parametrize("time", ["00:00Z", "07:00Z", "23:59:59Z", "00:00+09:00"])
@pytest.mark.parametrize("link", ["", "https://a"])
def test_a_story_stored_with_a_placeholder_time_becomes_dated(imported, stored, time, link):
    imported("news", lines(f"A,2024-03-01T{time},Up,", OTHER))
    assert [row[3] for row in stored(STORY)] == ["time"]
    again = lines(*[f"A,2024-03-01T{time},Up,{link}"] * 2)
    assert "0 new, 1 changed" in imported("news", again)
    assert stored(STORY) == [DATED]
    assert "0 new, 0 changed" in imported("news", again)


def test_it_goes_with_the_import_that_first_brought_it(home, imported, stored):
    imported("news", lines("A,2024-03-01T00:00Z,Up,", OTHER))
    imported("news", lines("A,2024-03-01T00:00Z,Up,"))
    undo_import(home)
    assert stored(STORY) == [DATED]
    undo_import(home)
    assert stored("FROM news") == []


@pytest.mark.parametrize("second", ["2024-03-01", "2024-03-01T07:00Z"])
def test_copies_that_are_already_stored_become_one(home, imported, stored, second):
    imported("news", lines("A,2024-03-01T00:00Z,Up,", OTHER))
    imported("news", lines(f"A,{second},Up,", OTHER))
    assert len(stored(STORY)) == 2
    imported("news", lines("A,2024-03-01T00:00Z,Up,", "A,2024-03-01T07:00Z,Up,"))
    assert stored(STORY) == [DATED]
    undo_import(home)
    undo_import(home)
    assert stored(STORY) == [DATED]


def test_another_stocks_copy_and_a_real_time_stay(imported, stored):
    imported("news", lines("B,2024-03-01T00:00Z,Up,", "A,2024-03-01T09:41Z,Up,"))
    imported("news", lines("A,2024-03-01T00:00Z,Up,"))
    assert sorted(row[3] for row in stored(STORY)) == ["date", "time", "time"]
