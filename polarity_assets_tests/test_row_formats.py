import csv
import io
import json
from datetime import date

import pyarrow as pa
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from polarity_assets.cli.arrow_output import print_batches
from polarity_assets.row_formats import WRITERS, chunks_of
from polarity_assets.safe_text import spreadsheet_text

AWKWARD_TEXT = st.text(' \t\r\n\xa0\x1c",=+-@%1.aé日', max_size=6)


def written(output_format, header, rows):
    stream = io.StringIO(newline="")
    WRITERS[output_format](stream, header, chunks_of(rows))
    return stream.getvalue()


@given(st.lists(st.tuples(AWKWARD_TEXT, st.floats(allow_nan=False))))
def test_csv_reads_back_with_formulas_as_text(rows):
    header, *read = csv.reader(io.StringIO(written("csv", ["=a", "b"], rows), newline=""))
    assert header == ["'=a", "b"]
    assert [(text, float(number)) for text, number in read] == [(spreadsheet_text(t), n) for t, n in rows]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.none() | AWKWARD_TEXT, st.none() | st.integers(-9, 9)), min_size=1))
def test_arrow_batches_print_the_same_cells_as_rows(capsys, rows):
    texts, numbers = zip(*rows, strict=True)
    print_batches(["a", "b"], [[pa.array(texts, pa.string()), pa.array(numbers, pa.int64())]] * 2, "csv")
    printed, expected = capsys.readouterr().out, written("csv", ["a", "b"], rows * 2)
    assert list(csv.reader(io.StringIO(printed, newline=""))) == list(
        csv.reader(io.StringIO(expected, newline=""))
    )


def test_json_is_strict_and_keeps_types():
    row = ['é"\n', 0.1 + 0.2, float("nan"), float("inf"), None, True, date(2020, 1, 2), [{"x": float("nan")}]]
    header = ["100%s", *"bcdefgh"]
    (record,) = json.loads(written("json", header, [row]), parse_constant=pytest.fail)
    assert list(record) == header
    assert list(record.values()) == ['é"\n', 0.1 + 0.2, None, None, None, True, "2020-01-02", [{"x": None}]]


@pytest.mark.parametrize("count", [0, 25_000])
def test_json_of_any_number_of_chunks(count):
    assert json.loads(written("json", ["n"], zip(range(count)))) == [{"n": n} for n in range(count)]


def test_a_table_is_aligned_rounded_and_free_of_escape_codes():
    assert written("table", ["term", "x"], [("a\x1b[2J", 0.12345), ("b", None), ("c", -10)]).splitlines() == [
        "term       x",
        "-----  -----",
        "a [2J  0.123",
        "b",
        "c        -10",
    ]


@pytest.mark.parametrize("output_format", WRITERS)
def test_rows_are_written_before_the_last_is_made(output_format):
    stream = io.StringIO()

    def rows():
        yield from zip(range(25_000))
        assert "19999" in stream.getvalue()

    WRITERS[output_format](stream, ["n"], chunks_of(rows()))
    assert "24999" in stream.getvalue()
