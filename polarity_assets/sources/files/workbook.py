"""Reads xlsx, by writing the sheet that holds the table as CSV."""

import csv
import io
import warnings
import zipfile
from collections.abc import Collection
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import Any, TextIO

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files import limits
from polarity_assets.sources.files.delimited import delimited_table
from polarity_assets.sources.files.header import ROWS_SEARCHED, Layout, find_layout
from polarity_assets.sources.files.names import plain_name
from polarity_assets.sources.files.table import Table

_EXCEL_ROWS = 1_048_576
_DAMAGE = (zipfile.BadZipFile, OSError, LookupError, SyntaxError, TypeError, ValueError)


def workbook_table(path: Path, name: str, names: Collection[str], scratch: Path, wanted: str | None) -> Table:
    from openpyxl import load_workbook

    try:
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            # zipfile never gives more of a member than its stated size.
            unpacked = sum(member.file_size for member in zipfile.ZipFile(file).infolist())
            limits.check_unpacked_size(name, path.stat().st_size, unpacked)
            limits.check_size(name, unpacked, limits.MAX_WORKBOOK_BYTES, "Save it as CSV.")
            sheets = load_workbook(file, read_only=True, data_only=True, keep_links=False).worksheets
            chosen = [each for each in sheets if not wanted or each.title.lower() == wanted.lower()]
            if not chosen:
                titles = ", ".join(repr(each.title) for each in sheets)
                raise PolarityError(f"{name} has no sheet {wanted!r}. Give --sheet one of: {titles}.")
            for sheet in chosen:
                sheet.reset_dimensions()  # Some programs state them wrongly.
            rows, layout = _word_lists(chosen, names) or _sheet_with_table(chosen, name, names)
            with (scratch / "sheet.csv").open("w", encoding="utf-8", newline="") as copy:
                width = _write_csv(rows, copy, name, path.stat().st_size)
    except _DAMAGE as error:
        raise PolarityError(
            f"{name} is not a readable xlsx workbook ({error}). Unzip it, or save it again."
        ) from None
    # Notes to the right of the table are in columns with no name.
    layout.header.extend([""] * (width - len(layout.header)))
    return delimited_table(scratch / "sheet.csv", name, layout._replace(delimiter=","))


def _word_lists(sheets: list[Any], names: Collection[str]) -> tuple[Any, Layout] | None:
    """Loughran and McDonald's workbook has a sheet of words for each category."""
    sides = {title: sheet for sheet in sheets if (title := sheet.title.lower()) in ("positive", "negative")}
    if "term" not in names or len(sides) < 2:
        return None
    rows = zip_longest(*((row[0] for row in sheet.values if row) for sheet in sides.values()))
    first = next(rows, ())
    has_header = all(plain_name(str(cell)) in names for cell in first)
    return chain([first], rows), Layout(",", list(sides), [], int(has_header))


def _sheet_with_table(sheets: list[Any], name: str, names: Collection[str]) -> tuple[Any, Layout]:
    ranks, layouts = {}, {}
    for sheet in sheets:
        _write_csv(rows := list(islice(sheet.values, ROWS_SEARCHED)), start := io.StringIO(), name, 0)
        layouts[sheet] = layout = find_layout(start.getvalue(), names, ",")
        has_rows = any(map(any, rows[layout.skipped :]))
        ranks[sheet] = (has_rows, layout.known_names, sheet.sheet_state == "visible")
    best = [sheet for sheet in sheets if ranks[sheet] == max(ranks.values())]
    if len(best) > 1 and all(ranks[best[0]]):
        raise PolarityError(
            f"{name} has such a table on more than one sheet: {best[0].title!r} and {best[1].title!r}. "
            "Say which with --sheet."
        )
    return best[0].values, layouts[best[0]]


def _write_csv(rows: Any, file: TextIO, name: str, packed_size: int) -> int:
    """Returns the number of columns."""
    writer, size, width = csv.writer(file), 0, 0
    for number, row in enumerate(rows, 1):
        # A cell can repeat a long shared string in a few bytes.
        size, width = size + sum(len(cell) for cell in row if isinstance(cell, str)), max(width, len(row))
        limits.check_unpacked_size(name, packed_size, size)
        limits.check_count(name, number, _EXCEL_ROWS, "rows")
        limits.check_count(name, number * width, limits.MAX_WORKBOOK_CELLS, "cells")
        writer.writerow(row)
    return width
