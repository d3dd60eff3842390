"""Homes that hold the public corpora."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import data_path
from polarity_assets.home_folder import HomeFolder
from polarity_assets.ingest.creation import create_home
from polarity_assets.ingest.importing import import_files
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.steps.context import Build
from polarity_assets.steps.request import Request
from polarity_assets.warehouse.connections import writing
from polarity_assets_tests.direct_build import build_directly


@contextmanager
def corpus_home(corpus: str, prior: str = "none") -> Iterator[HomeFolder]:
    """A temporary home with a corpus imported."""
    with TemporaryDirectory() as folder:
        home = create_home(Path(folder), {"reaction.prior": prior})
        for kind, file in (("stocks", "stocks.csv"), ("prices", "prices.parquet"), ("news", "news.parquet")):
            import_files(home, kind, [data_path(corpus, file)], ReadOptions())
        yield home


@contextmanager
def built(home: HomeFolder, method: str = "reaction", until: date | None = None) -> Iterator[Build]:
    """Builds and publishes without Dagster's records, and keeps the store open."""
    with writing(home) as con:
        build = Build(home, con, Request.of(home, method, until))
        build_directly(build)
        yield build
