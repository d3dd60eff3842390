"""Streams texts to score, with the rest of their rows, in constant memory."""

from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from itertools import chain, islice
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files.arrays import as_text
from polarity_assets.sources.files.columns import find_columns, require
from polarity_assets.sources.files.language import LanguageTally
from polarity_assets.sources.files.names import NEWS, TEXTS, names_in, plain_name
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.sources.files.reader import open_tables
from polarity_assets.sources.files.table import Batch, Cells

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
    with closing(_read_files(source, options)) as files:
        first = next(files)
        yield Texts(first.header, chain(first.batches, chain.from_iterable(file.batches for file in files)))


def whole_texts(cells: Cells) -> pa.Array:
    """SemEval gives a post as a list of its parts."""
    parts = cells.values
    return as_text(pc.binary_join(parts, " ") if parts.type == pa.list_(pa.string()) else parts)


def _read_files(source: Any, options: ReadOptions | None) -> Generator[Texts]:
    header = None
    for table in open_tables(source, TEXTS, options):
        header = header or table.header
        if table.header != header:
            raise PolarityError(f"{table.name} has other columns than the files before it. Score it alone.")
        table.roles |= find_columns(table, TEXTS, table.options.columns)
        require(table, "text")
        is_title = plain_name(table.roles["text"].name) in names_in(NEWS["title"])
        if is_title and "text" not in table.options.columns:
            table.roles |= find_columns(table, {"body": NEWS["body"]}, {})
        languages = LanguageTally()
        for batch in islice(table.batches(), BATCHES_FOR_LANGUAGE):
            languages.add(whole_texts(batch["text"]))
        languages.check(table.name)
        yield Texts(header, map(_text_batch, table.scan()))


def _text_batch(batch: Batch) -> TextBatch:
    """A title is followed by the start of its body, as when stored news is scored."""
    texts = whole_texts(batch["text"])
    if "body" in batch.roles:
        lead = pc.utf8_slice_codeunits(batch["body"].text, 0, LEAD_CHARACTERS)
        texts = pc.utf8_trim(pc.binary_join_element_wise(texts, lead, "\n\n"), "\n")
    return TextBatch(batch.columns, texts, batch["company"].text if "company" in batch.roles else None)
