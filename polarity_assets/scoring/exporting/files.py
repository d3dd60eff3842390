"""Writes columns as CSV, Parquet, JSON or xlsx, with every digit of every number."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from polarity_assets.errors import PolarityError
from polarity_assets.row_formats import chunks_of, write_csv, write_json

Columns = Mapping[str, Sequence[Any]]
Writer = Callable[[Path, Columns], None]

_EXCEL_ROWS = 1_048_576


def writer_for(path: Path) -> Writer:
    if path.suffix.lower() not in WRITERS:
        raise PolarityError(
            f"The name {path.name!r} does not tell the format. End it in {', '.join(WRITERS)}."
        )
    return WRITERS[path.suffix.lower()]


def _text_writer(write: Callable[..., None]) -> Writer:
    def write_file(path: Path, columns: Columns) -> None:
        with path.open("w", encoding="utf-8", newline="") as file:
            write(file, list(columns), chunks_of(zip(*columns.values(), strict=True)))

    return write_file


def _write_parquet(path: Path, columns: Columns) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    pq.write_table(pa.table(dict(columns)), path)


class _AllDigits(float):
    """XlsxWriter formats numbers with 16 digits, and a float needs up to 17."""

    def __format__(self, _specification: str) -> str:
        return repr(self)


def _write_workbook(path: Path, columns: Columns) -> None:
    from xlsxwriter import Workbook

    if max(map(len, columns.values())) >= _EXCEL_ROWS:
        raise PolarityError(f"A sheet holds {_EXCEL_ROWS - 1:,} rows at most. Export as CSV or Parquet.")
    with path.open("wb") as file, Workbook(file, {"constant_memory": True, "tmpdir": path.parent}) as book:
        sheet = book.add_worksheet("dictionary")
        sheet.freeze_panes(1, 1)
        sheet.set_column(0, len(columns) - 1, 20)
        sheet.write_row(0, 0, list(columns), book.add_format({"bold": True}))
        for row, cells in enumerate(zip(*columns.values(), strict=True), 1):
            for column, cell in enumerate(cells):
                # `write` would turn some text into formulas and links.
                if isinstance(cell, str):
                    sheet.write_string(row, column, cell)
                elif cell is not None:
                    sheet.write_number(row, column, _AllDigits(cell) if isinstance(cell, float) else cell)


WRITERS: dict[str, Writer] = {
    ".csv": _text_writer(write_csv),
    ".parquet": _write_parquet,
    ".json": _text_writer(write_json),
    ".xlsx": _write_workbook,
}
