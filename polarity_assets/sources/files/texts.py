"""Streams texts to score, with the rest of their rows, in constant memory."""

from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from itertools import chain, islice
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files.columns import find_columns, missing_column, plain_name
from polarity_assets.sources.files.language import LanguageTally
from polarity_assets.sources.files.names import NEWS, TEXTS, names_in
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.sources.files.reader import open_tables
from polarity_assets.sources.files.table import Batch, Table, as_text

BATCHES_FOR_LANGUAGE = 2
LEAD_CHARACTERS = 600


class TextBatch(NamedTuple):
    columns: list[pa.Array]
    """Every column of the input, in the header's order and as it was typed."""
    texts: pa.Array
    """Strings, empty where the cell is."""
    companies: pa.Array | None


class Texts(NamedTuple):
    header: list[str]
    batches: Iterator[TextBatch]


@contextmanager
def open_texts(source: Any, options: ReadOptions | None = None) -> Iterator[Texts]:
    """Every row, in order. A file with no text column or in another language is refused before any row."""
    with closing(_read_files(source, options or ReadOptions())) as files:
        first = next(files)
        yield Texts(first.header, chain(first.batches, chain.from_iterable(file.batches for file in files)))


def whole_texts(batch: Batch, column: int) -> pa.Array:
    """SemEval gives a post as a list of its parts."""
    cells = batch.columns[column]
    return as_text(pc.binary_join(cells, " ") if cells.type == pa.list_(pa.string()) else cells)


def _read_files(source: Any, options: ReadOptions) -> Generator[Texts, None, None]:
    header = None
    for table in open_tables(source, TEXTS, options, may_be_lines=True):
        header = header or list(table.header)
        if table.header != header:
            raise PolarityError(f"{table.name} has other columns than the files before it. Score it alone.")
        columns, languages = find_columns(table, TEXTS, options.columns), LanguageTally()
        if "text" not in columns:
            raise missing_column(table, "text")
        is_title = plain_name(table.header[columns["text"]]) in names_in(NEWS["title"])
        if is_title and "text" not in options.columns:
            columns |= find_columns(table, {"body": NEWS["body"]}, {})
        for batch in islice(table.batches(), BATCHES_FOR_LANGUAGE):
            languages.add(whole_texts(batch, columns["text"]))
        languages.check(table.name)
        yield Texts(header, _batches(table, len(header), columns))


def _batches(table: Table, width: int, columns: dict[str, int]) -> Iterator[TextBatch]:
    """A title is followed by the start of its body, as when stored news is scored."""
    for batch in table.scan(keep_empty=True):
        texts = whole_texts(batch, columns["text"])
        if "body" in columns:
            lead = pc.utf8_slice_codeunits(batch.text(columns["body"]), 0, LEAD_CHARACTERS)
            texts = pc.utf8_trim(pc.binary_join_element_wise(texts, lead, "\n\n"), "\n")
        companies = batch.text(columns["company"]) if "company" in columns else None
        yield TextBatch(batch.columns[:width], texts, companies)
