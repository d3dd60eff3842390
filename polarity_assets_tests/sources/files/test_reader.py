import csv
import gzip
import io
import json
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files import decoding
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.sources.files.paths import find_files
from polarity_assets.sources.files.reader import open_table

HEADER = ["ticker", "title"]
ROLES = dict(zip(HEADER, HEADER, strict=True))
ROWS = [["NA", 'Café "€3"; up, again'], ["0700.HK", "=1+1"], ["TRUE", "007"]]
cells = st.text("ab é€,;|\t\"\n'", max_size=12).map(lambda text: f"x{text}x")
tables = st.lists(st.lists(cells, min_size=2, max_size=2), min_size=1, max_size=8)


def rows_of(path, **options):
    with open_table(path, ROLES, ReadOptions(**options)) as table:
        batches = [
            zip(*(batch[each].text.to_pylist() for each in table.columns), strict=True)
            for batch in table.scan()
        ]
        return [table.header, *(list(row) for batch in batches for row in batch)]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def as_workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
            for cell in sheet[sheet.max_row]:
                cell.data_type = "s"
    book.save(file)
    return file.getvalue()


def as_parquet(records):
    file = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(records), file)
    return file.getvalue()


def as_zip(*contents):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(zipfile.ZipInfo("__MACOSX/._0.csv"), "not a table")
        for number, content in enumerate(contents):
            archive.writestr(zipfile.ZipInfo(f"{number}.csv"), content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
FORMATS = {
    "json": json.dumps(RECORDS, indent=2).encode(),
    "json under a key": json.dumps({"next": None, "news": RECORDS}).encode(),
    "json by column": json.dumps(
        {key: {n: r[key] for n, r in enumerate(RECORDS)} for key in HEADER}
    ).encode(),
    "json lines": "\n\n".join(map(json.dumps, RECORDS)).encode("utf-8-sig"),
    "json lines with commas": ",\r".join(map(json.dumps, RECORDS)).encode(),
    "parquet": as_parquet(RECORDS),
    "xlsx": as_workbook(notes=[["About this file"], ["Nothing"]], data=[["Export"], HEADER, *ROWS]),
    "sep line": ("sep=|\n" + as_csv([HEADER, *ROWS], delimiter="|")).encode(),
    "utf-16-be": ("\ufeff" + as_csv([HEADER, *ROWS])).encode("utf-16-be"),
}


@pytest.mark.parametrize("pack", [bytes, gzip.compress, as_zip])
@pytest.mark.parametrize("name", FORMATS)
def test_the_content_tells_the_format(file_of, name, pack):
    assert rows_of(file_of(pack(FORMATS[name]), "download")) == [HEADER, *ROWS]


@given(
    rows=tables,
    delimiter=st.sampled_from(",;\t|"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    line_end=st.sampled_from(["\n", "\r\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    above=st.sampled_from([[], [["My export"], []], [["Ticker", "all"], []]]),
    below=st.sampled_from([[], [[], ["", ""]], [["---", "---"], HEADER]]),
    block_size=st.sampled_from([8, 1000]),
)
def test_any_dialect_gives_the_same_rows(
    file_of, rows, delimiter, quoting, line_end, encoding, above, below, block_size
):
    text = as_csv(
        [*above, HEADER, *rows, *below], delimiter=delimiter, quoting=quoting, lineterminator=line_end
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(decoding, "BLOCK_BYTES", block_size)
        assert rows_of(file_of(text.encode(encoding))) == [HEADER, *rows]


@given(
    name=st.sampled_from([*FORMATS]),
    pack=st.sampled_from([bytes, gzip.compress, as_zip]),
    at=st.floats(0, 1),
    damage=st.binary(max_size=8),
    cut=st.booleans(),
)
def test_a_damaged_file_is_read_or_refused_by_name(file_of, name, pack, at, damage, cut):
    content = pack(FORMATS[name])
    at = int(at * len(content))
    try:
        assert rows_of(file_of(content[:at] + damage + (b"" if cut else content[at + len(damage) :])))
    except PolarityError as error:
        assert "in.csv" in str(error)


KEYS = st.sampled_from(
    ["ticker", "title", "A", "1", "2018-03-13", "columns", "data", "index", "_source", "x"]
)
documents = st.recursive(
    st.none() | st.integers(0, 2) | KEYS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=12,
)


@given(document=documents)
def test_any_json_is_read_or_refused_by_name(file_of, document):
    try:
        assert rows_of(file_of(json.dumps(document), "in.json"))
    except PolarityError as error:
        assert "in.json" in str(error)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(file_of, encoding):
    text = "ticker,title\n" + "A,plain text\n" * 350_000 + "A,café\n"
    assert rows_of(file_of(text.encode(encoding)))[-1] == ["A", "café"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('ticker\ttitle\nA\t"Grief": a deal\nB\t"Unclosed\nC\tx\n', ['"Grief": a deal', '"Unclosed', "x"]),
        ('ticker,title\nA,A 5" screen\nB,"x, y" \n', ['A 5" screen', "x, y"]),
        ('ticker, title\nA, "x, y"\n', ["x, y"]),
        ('ticker,title\n\nA,"open\nB,not swallowed\n', ['"open', "not swallowed"]),
        ("ticker,title\rA\rB,x,,\r", ["", "x"]),
    ],
)
def test_irregular_rows(file_of, text, expected):
    assert [row[1] for row in rows_of(file_of(text))[1:]] == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("ticker,title\nB,up, again\n", "row 2: it has 3 cells"),
        ('[{"ticker": "A"},\n{"ticker"\n', "line 3: it is not valid JSON"),
        ('[{"a":' * 100_000, "not valid JSON"),
        ("", "is empty"),
        (b"\x00\x00\x81\x01" * 50, "is not text"),
        (b"\xd0\xcf\x11\xe0", "Save it as xlsx"),
        (as_workbook(one=[HEADER, *ROWS], two=[HEADER, *ROWS]), "more than one sheet"),
        (as_zip("a", "b"), "holds 2 tables. Unzip it"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_refusals_name_the_cause(file_of, content, message):
    with pytest.raises(PolarityError, match=message):
        rows_of(file_of(content))


def test_a_note_beside_a_sheets_table_is_a_column_with_no_name(file_of):
    book = as_workbook(data=[HEADER, ["A", "Up"], ["B", "Down", "check this"]])
    assert rows_of(file_of(book)) == [[*HEADER, ""], ["A", "Up", ""], ["B", "Down", "check this"]]


def test_folders_and_patterns_give_each_table_once(tmp_path):
    for name in ["a.csv", "deep/b.json.gz", ".hidden.csv", "~$a.xlsx", "notes.md"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert find_files([tmp_path / "*.csv", tmp_path]) == [tmp_path / "a.csv", tmp_path / "deep/b.json.gz"]
    with pytest.raises(PolarityError, match="There is no file"):
        find_files([tmp_path / "*.tsv"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_no_block_ends_inside_a_character(file_of, monkeypatch, encoding):
    monkeypatch.setattr(decoding, "BLOCK_BYTES", 14)
    rows = [["A", "上😊é" * count] for count in range(1, 20)]
    assert rows_of(file_of(as_csv([HEADER, *rows]).encode(encoding)))[1:] == rows


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ('ticker,title\nA,"x\ny"\nB,up, again\nC\n', "row 3: it has 3 cells"),
        ('{"ticker": "A"}\n{"ticker": "C"}\n\n{"ticker"\n', "row 4: it is not a valid JSON object"),
    ],
)
def test_a_row_that_cannot_be_split_is_left_out_and_shown(file_of, warnings, content, said):
    assert [row[0] for row in rows_of(file_of(content))[1:]] == ["A", "C"]
    assert warnings[0].startswith("Left out 1 of 3 rows")
    assert said in warnings[0]


def test_a_key_may_first_appear_late_in_json_lines(file_of, monkeypatch):
    monkeypatch.setattr(decoding, "BLOCK_BYTES", 64)
    text = '{"ticker": "A"}\n' * 50 + '{"ticker": "B", "title": "Cut \\ud83d"}\n'
    assert rows_of(file_of(text))[-1] == ["B", "Cut ?"]


def test_a_sheet_is_chosen_by_name(file_of):
    path = file_of(as_workbook(one=[HEADER, ["A", "Up"]], two=[HEADER, ["B", "Down"]]))
    assert rows_of(path, sheet="Two") == [HEADER, ["B", "Down"]]
    with pytest.raises(PolarityError, match=r"no sheet 'x'.*'one', 'two'"):
        rows_of(path, sheet="x")


def test_an_odd_cell_far_down_is_read_as_it_would_be_at_the_top(read, monkeypatch, warnings):
    monkeypatch.setattr(decoding, "BLOCK_BYTES", 64)
    odd = [
        '2018-03-14,"$1,200.50"',
        "15.03.2018,null",
        "",
        "date,close",
        "Total,9",
        "2018-03-16,",
        "2018-03-19,x",
    ]
    rows = [row for each in odd for row in [*["2018-03-13,1.5"] * 40, each]]
    found = read("prices", "\n".join(["date,close", *rows]), "date close", ticker="A")
    assert [row for row in found if row != "2018-03-13 1.5"] == [
        *["2018-03-14 1200.5", "2018-03-15 None", "2018-03-16 None"]
    ]
    assert f"row {len(rows) + 1}, column 'close': 'x'" in warnings[0]


def test_a_time_alone_takes_its_date_from_a_block_of_plain_dates(read, monkeypatch):
    monkeypatch.setattr(decoding, "BLOCK_BYTES", 16)
    rows = [f"2018-03-{day:02} 10:15,Up" for day in range(1, 21)]
    text = "\n".join(["date,title", *rows, "09:30,Up"])
    assert read("news", text, "published_at", ticker="A", timezone="UTC")[-1] == "2018-03-20 09:30:00"
