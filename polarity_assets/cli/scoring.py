"""What `polarity score` prints for texts, for a file and for the stored news."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from polarity_assets.cli.choosing import chosen_dictionary, is_built
from polarity_assets.cli.output import print_rows
from polarity_assets.home_folder import HomeFolder
from polarity_assets.progress import log, progress_bar
from polarity_assets.scoring.dictionary import Dictionary
from polarity_assets.scoring.scored_rows import (
    SCORE_COLUMNS,
    SHARE_COLUMNS,
    ColumnScorer,
    joined_header,
    text_rows,
)

if TYPE_CHECKING:
    from polarity_assets.sources.files.texts import TextBatch


@dataclass
class Scoring:
    home: HomeFolder | None
    as_of: str | None
    dictionary_file: Path | None
    model_file: Path | None
    company: str | None
    explain: bool
    output_format: str

    def print_texts(self, texts: Sequence[str]) -> None:
        if self.model_file:
            import pyarrow as pa

            from polarity_assets.sources.files.texts import TextBatch

            column = pa.array(texts, pa.string())
            self._print_batches(["text"], [TextBatch([column], column, None)])
        else:
            self._print_one_by_one(["text"], (([text], text, None) for text in texts))

    def print_file(self, path: str, column: str | None) -> None:
        from polarity_assets.sources.files.texts import open_texts

        with open_texts(path, column) as texts:
            if self.explain:
                self._print_one_by_one(
                    texts.header, (row for each in texts.batches for row in _rows_of(each))
                )
            else:
                self._print_batches(texts.header, texts.batches)

    def print_series(self, home: HomeFolder, by: Collection[str]) -> None:
        from polarity_assets.scoring.series import sentiment_series
        from polarity_assets.warehouse.connections import latest_state, reading

        scorer = self._column_scorer()
        with reading(home) if is_built(home) else latest_state(home) as con:
            header, rows = sentiment_series(con, scorer, by)
        print_rows(header, rows, self.output_format)
        if is_built(home) and not (self.dictionary_file or self.model_file):
            learned = f"the news up to {self.as_of}" if self.as_of else "this same news"
            log.info(
                f"The dictionary learned from {learned}, and from the prices that followed it. "
                "For a backtest, use only the rows after the month given to --as-of."
            )

    @cached_property
    def _dictionary(self) -> Dictionary:
        if self.dictionary_file:
            return Dictionary.load(self.dictionary_file)
        return chosen_dictionary(self.home, self.as_of)

    def _column_scorer(self) -> ColumnScorer:
        if self.model_file:
            return ColumnScorer.of_model(self.model_file)
        return ColumnScorer.of_dictionary(self._dictionary)

    def _print_one_by_one(
        self, header: list[str], items: Iterable[tuple[Sequence[Any], str, str | None]]
    ) -> None:
        dictionary = self._dictionary
        rows = (
            (*cells, *scored)
            for cells, text, company in items
            for scored in text_rows(dictionary, text, self.company or company, self.explain)
        )
        added = SCORE_COLUMNS + SHARE_COLUMNS if self.explain else SCORE_COLUMNS
        print_rows(joined_header(header, added), rows, self.output_format)

    def _print_batches(self, header: list[str], batches: Iterable["TextBatch"]) -> None:
        import pyarrow as pa

        from polarity_assets.cli.arrow_output import print_batches

        scorer = self._column_scorer()

        def scored(batch: "TextBatch") -> list[pa.Array]:
            targets = pa.repeat(self.company, len(batch.texts)) if self.company else batch.companies
            columns = scorer.columns(batch.texts, targets)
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


def _rows_of(batch: "TextBatch") -> Iterator[tuple[Sequence[Any], str, str | None]]:
    from polarity_assets.cli.arrow_output import python_values

    texts = batch.texts.to_pylist()
    companies = [None] * len(texts) if batch.companies is None else batch.companies.to_pylist()
    return zip(zip(*map(python_values, batch.columns), strict=True), texts, companies, strict=True)
