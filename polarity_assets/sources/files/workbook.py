"""Reads xlsx, by writing the sheet that holds the table as CSV."""

import csv
import warnings
import zipfile
import zlib
from collections.abc import Collection
from itertools import islice
from pathlib import Path
from typing import Any

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files.decoding import start_of
from polarity_assets.sources.files.delimited import delimited_table, read_layout
from polarity_assets.sources.files.header import ROWS_SEARCHED
from polarity_assets.sources.files.limits import (
    MAX_WORKBOOK_BYTES,
    MAX_WORKBOOK_CELLS,
    check_count,
    check_size,
    check_unpacked_size,
)
from polarity_assets.sources.files.table import Table

_EXCEL_ROWS = 1_048_576
_DAMAGE = (zipfile.BadZipFile, zlib.error, OSError, EOFError, LookupError, SyntaxError, TypeError, ValueError)


def workbook_table(path: Path, name: str, names: Collection[str], scratch: Path, wanted: str | None) -> Table:
    from openpyxl import load_workbook

    copy = scratch / "sheet.csv"
    try:
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            # zipfile never gives more of a member than its stated size.
            unpacked = sum(member.file_size for member in zipfile.ZipFile(file).infolist())
            check_unpacked_size(name, path.stat().st_size, unpacked)
            check_size(name, unpacked, MAX_WORKBOOK_BYTES, "Save it as CSV.")
            sheets = load_workbook(file, read_only=True, data_only=True, keep_links=False).worksheets
            chosen = [each for each in sheets if not wanted or each.title.lower() == wanted.lower()]
            if not chosen:
                titles = ", ".join(repr(each.title) for each in sheets)
                raise PolarityError(f"{name} has no sheet {wanted!r}. Give --sheet one of: {titles}.")
            sheet = _sheet_with_table(chosen, name, names, copy)
            width = _write_csv(sheet, name, copy, path.stat().st_size)
    except _DAMAGE as error:
        raise PolarityError(
            f"{name} is not a readable xlsx workbook ({error}). Unzip it, or save it again."
        ) from None
    layout = read_layout(start_of(copy, name), names, ",")
    # Notes to the right of the table are in columns with no name.
    layout.header.extend([""] * (width - len(layout.header)))
    return delimited_table(copy, name, layout._replace(delimiter=","))


def _sheet_with_table(sheets: list[Any], name: str, names: Collection[str], copy: Path) -> Any:
    ranks = {}
    for sheet in sheets:
        sheet.reset_dimensions()  # Some programs state them wrongly.
        _write_csv(sheet, name, copy, 0, ROWS_SEARCHED)
        layout = read_layout(start_of(copy, name), names, ",")
        has_rows = any(map(any, islice(sheet.values, layout.skipped, ROWS_SEARCHED)))
        ranks[sheet] = (has_rows, layout.known_names, sheet.sheet_state == "visible")
    best = [sheet for sheet in sheets if ranks[sheet] == max(ranks.values())]
    if len(best) > 1 and all(ranks[best[0]]):
        raise PolarityError(
            f"{name} has such a table on more than one sheet: {best[0].title!r} and {best[1].title!r}. "
            "Say which with --sheet."
        )
    return best[0]


def _write_csv(sheet: Any, name: str, copy: Path, packed_size: int, most_rows: int | None = None) -> int:
    """Returns the number of columns."""
    with copy.open("w", encoding="utf-8", newline="") as file:
        writer, size, width = csv.writer(file), 0, 0
        for number, row in enumerate(islice(sheet.values, most_rows), 1):
            check_count(name, number, _EXCEL_ROWS, "rows")
            # A cell can repeat a long shared string in a few bytes.
            check_unpacked_size(
                name, packed_size, size + sum(len(cell) for cell in row if isinstance(cell, str))
            )
            width = max(width, len(row))
            size += writer.writerow(row)
            check_count(name, number * width, MAX_WORKBOOK_CELLS, "cells")
    return width
