"""Each file is refused by a real process, under a cap on its memory and processor time."""

import gzip
import subprocess
import sys
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

pytest.importorskip("resource", reason="this system cannot cap a process")

HEADER = b"ticker,date,title\n"
CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_CPU, (15, 15))
resource.setrlimit(resource.RLIMIT_DATA, (2 * 10**9, 2 * 10**9))
import duckdb, pyarrow
from polarity_assets.warehouse.connections import WRITER_CONFIG
WRITER_CONFIG["threads"] = 2  # Each thread's stack counts towards the cap.
pyarrow.set_cpu_count(2)
from polarity_assets.cli.main import main
main(sys.argv[1:])
"""


def gzip_bomb(path):
    path.write_bytes(gzip.compress(HEADER) + gzip.compress(b"A,2018-03-13,Up\n" * 10**6) * 20)


def zip_bomb(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("news.csv", HEADER + b"A,2018-03-13,Up\n" * 10**7)


def endless_row(path):
    path.write_bytes(gzip.compress(HEADER + b"x" * 50_000_000))


def long_text(path):
    path.write_bytes(HEADER + b"A,2018-03-13," + b"x" * 1_000_001)


def many_columns(path):
    path.write_bytes(HEADER.strip() + b",x" * 20_000)


def huge_file(path):
    with path.open("wb") as file:
        file.truncate(21 * 10**9)


def xlsx_bomb(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        book.writestr("xl/worksheets/sheet1.xml", b" " * 120_000_000)


def xlsx_repeating_one_string(path):
    with path.open("wb") as file, xlsxwriter.Workbook(file) as book:
        sheet, text = book.add_worksheet(), "x" * 32_000
        sheet.write_row(0, 0, ["ticker", "date", "title"])
        sheet.write_column(1, 2, [text] * 20_000)


def xlsx_with_a_far_cell(path):
    book = openpyxl.Workbook()
    book.active.append(["ticker", "date", "title"])
    book.active["XFD2"] = book.active["XFD1048576"] = "x"
    book.save(path)


def parquet_repeating_one_string(path):
    title = pa.DictionaryArray.from_arrays(pa.repeat(0, 100_000), ["x" * 900_000])
    columns = {"ticker": pa.repeat("A", 100_000), "date": pa.repeat("2018-03-13", 100_000), "title": title}
    pq.write_table(pa.table(columns), path, store_schema=False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "message"),
    [
        (gzip_bomb, "limit of 100 times its size"),
        (zip_bomb, "limit of 100 times its size"),
        (endless_row, "limit of 4,000,000 characters"),
        (long_text, "limit of 1,000,000 characters"),
        (many_columns, "limit of 20,000 columns"),
        (huge_file, "limit of 20,000 MB"),
        (xlsx_bomb, "limit of 100 times its size"),
        (xlsx_repeating_one_string, "limit of 100 times its size"),
        (xlsx_with_a_far_cell, "limit of 30,000,000 cells"),
        (parquet_repeating_one_string, "limit of 2,000 times its size"),
    ],
)
def test_a_file_past_a_limit_is_refused_quickly(home, tmp_path, make, message):
    make(tmp_path / "file")
    command = [sys.executable, "-c", CAPPED, "import", "news", tmp_path / "file", "--home", home.path]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    (tmp_path / "file").unlink()
    assert result.returncode == 1
    assert result.stderr.startswith("Error: ")
    assert message in result.stderr
