"""Prices that arrive in several files."""

from itertools import pairwise

import pytest

from polarity_assets.ingest.undoing import undo_import
from polarity_assets.warehouse.sql import model_sql

RAW, SPLITS, ADJUSTED = "close", "close,split", "close,adj_close"


def prices(columns, first_day, *values):
    rows = [f"X,2024-06-{day:02},{value}" for day, value in enumerate(values, first_day)]
    return " / ".join([f"ticker,date,{columns}", *rows])


@pytest.fixture
def moves(stored):
    """Each day's move in percent, and the days that are no evidence."""

    def read():
        closes = [close for _, close in stored("SELECT date, adj_close FROM prices")]
        jumps = stored(f"SELECT day(date) FROM (\n{model_sql('status/split_like_jumps')})")
        percents = [round(100 * (after / before - 1), 1) for before, after in pairwise(closes)]
        return percents, [day for (day,) in jumps]

    return read


def test_stale_closes_are_corrected(imported, moves):
    imported("prices", prices(RAW, 3, 100, 100, 100, 100, 88.3))
    assert "2 changed" in imported("prices", prices(RAW, 5, 88, 88.1))
    assert moves() == ([0, -12, 0.1, 0.2], [])


@pytest.mark.parametrize("order", ["in turn", "newest first", "at once"])
@pytest.mark.parametrize(
    ("columns", "older", "newer"),
    [
        (SPLITS, ("1000,", "1020,"), ("103,10", "104,")),
        (f"{ADJUSTED},split", ("1000,1000,0", "1020,1020,0"), ("103,103,10", "104,104,0")),
    ],
)
def test_a_split_on_a_files_first_row_counts(imported, moves, order, columns, older, newer):
    files = [prices(columns, 4, *older), prices(columns, 6, *newer)]
    for each in {"in turn": zip(files), "newest first": zip(files[::-1]), "at once": [files]}[order]:
        imported("prices", *each)
    assert moves() == ([2, 1, 1], [])
    assert "0 changed" in imported("prices", files[1])


def test_daily_appends_go_on_after_a_split_and_can_be_undone(imported, moves, home, stored):
    imported("prices", prices(SPLITS, 4, "1000,"))
    before = stored("FROM prices")
    for day, row in enumerate(["101,10", "102,"], 5):
        imported("prices", prices(SPLITS, day, row))
    assert moves() == ([1, 1], [])
    undo_import(home), undo_import(home)
    assert stored("FROM prices") == before


@pytest.mark.parametrize("order", ["in turn", "newest first", "at once"])
def test_a_jump_between_exports_is_no_evidence_until_one_export_holds_both_days(imported, moves, order):
    files = [prices(ADJUSTED, 4, "200,200", "204,204"), prices(ADJUSTED, 6, "102,102", "51,51")]
    for each in {"in turn": zip(files), "newest first": zip(files[::-1]), "at once": [files]}[order]:
        imported("prices", *each)
    assert moves() == ([2, -50, -50], [6])
    imported("prices", prices(ADJUSTED, 5, "204,204", "102,102"))
    assert moves() == ([2, -50, -50], [])


def test_at_a_seam_any_large_jump_is_left_out_and_an_ordinary_move_is_not(imported, moves):
    for day, close in enumerate([100, 95, 56], 4):
        imported("prices", prices(ADJUSTED, day, f"{close},{close}"))
    assert moves() == ([-5, -41.1], [6])


def test_an_export_across_the_seam_removes_a_false_jump(imported, moves):
    imported("prices", prices(ADJUSTED, 3, "1000,1000", "1010,1010", "1020,1020"))
    imported("prices", prices(ADJUSTED, 6, "103,103", "104,104"))
    imported("prices", prices(ADJUSTED, 4, "101,101", "102,102", "103,103", "104,104"))
    assert moves() == ([1, 1, 1, 1], [])
