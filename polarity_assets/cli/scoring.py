"""What `polarity score` prints for texts and for a file."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any

from polarity_assets.cli.output import print_rows
from polarity_assets.progress import progress_bar
from polarity_assets.scoring.dictionary import Dictionary
from polarity_assets.scoring.scored_rows import (
    SCORE_COLUMNS,
    SHARE_COLUMNS,
    Scorer,
    joined_header,
    score_columns,
    text_rows,
)

if TYPE_CHECKING:
    import pyarrow as pa

    from polarity_assets.sources.files.texts import TextBatch, Texts

# A model is slow, so it gets few rows at a time, and they come out as it goes.
_ROWS_FOR_A_MODEL = 2_000


@dataclass
class Scoring:
    scorer: Scorer
    company: str | None
    explain: bool
    output_format: str

    def print_texts(self, texts: Sequence[str]) -> None:
        if self.explain or isinstance(self.scorer, Dictionary):
            self._print_one_by_one(["text"], (([text], text, None) for text in texts))
            return
        import pyarrow as pa

        from polarity_assets.sources.files.texts import TextBatch

        column = pa.array(texts, pa.string())
        self._print_batches(["text"], [TextBatch([column], column, None)])

    def print_file(self, texts: Texts) -> None:
        if self.explain:
            self._print_one_by_one(texts.header, (row for each in texts.batches for row in _rows_of(each)))
        elif isinstance(self.scorer, Dictionary):
            self._print_batches(texts.header, texts.batches)
        else:
            self._print_batches(texts.header, (part for each in texts.batches for part in _parts_of(each)))

    def _print_one_by_one(
        self, header: list[str], items: Iterable[tuple[Sequence[Any], str, str | None]]
    ) -> None:
        rows = (
            (*cells, *scored)
            for cells, text, company in items
            for scored in text_rows(self.scorer, text, self.company or company, self.explain)
        )
        added = SCORE_COLUMNS + SHARE_COLUMNS if self.explain else SCORE_COLUMNS
        print_rows(joined_header(header, added), rows, self.output_format)

    def _print_batches(self, header: list[str], batches: Iterable[TextBatch]) -> None:
        from polarity_assets.cli.arrow_output import print_batches

        def scored(batch: TextBatch) -> list[pa.Array]:
            columns = score_columns(self.scorer, batch, self.company)
            bar.update(len(batch.texts))
            return [*batch.columns, *columns]

        with progress_bar("scoring", None, "rows") as bar, ThreadPoolExecutor(1) as pool:
            header = joined_header(header, SCORE_COLUMNS)
            print_batches(
                header, _one_ahead(pool.submit(scored, each) for each in batches), self.output_format
            )


def _one_ahead(jobs: Iterator[Future[Any]]) -> Iterator[Any]:
    """Each job's result once the next has been started, so that scoring overlaps reading and printing."""
    waiting = list(islice(jobs, 1))
    while waiting:
        waiting += islice(jobs, 1)
        yield waiting.pop(0).result()


def _parts_of(batch: TextBatch) -> Iterator[TextBatch]:
    for start in range(0, len(batch.texts), _ROWS_FOR_A_MODEL):
        part = slice(start, start + _ROWS_FOR_A_MODEL)
        yield batch._replace(
            columns=[column[part] for column in batch.columns],
            texts=batch.texts[part],
            companies=batch.companies and batch.companies[part],
        )


def _rows_of(batch: TextBatch) -> Iterator[tuple[Sequence[Any], str, str | None]]:
    from polarity_assets.cli.arrow_output import python_values

    texts = batch.texts.to_pylist()
    companies = [None] * len(texts) if batch.companies is None else batch.companies.to_pylist()
    return zip(zip(*map(python_values, batch.columns), strict=True), texts, companies, strict=True)
