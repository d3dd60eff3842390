"""The store as a Dagster resource."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext
from pathlib import Path

from dagster import InitResourceContext
from dagster_duckdb import DuckDBResource
from duckdb import DuckDBPyConnection
from pydantic import PrivateAttr

from polarity_assets.home_folder import HomeFolder
from polarity_assets.orchestration.dead_runs import alive
from polarity_assets.steps.context import Build
from polarity_assets.steps.request import Request
from polarity_assets.warehouse.connections import WRITER_CONFIG, writing


class Warehouse(DuckDBResource):
    """A home's DuckDB store. A run takes the writer's lock on first use and keeps it to its end."""

    home_path: str

    _held: ExitStack = PrivateAttr(default_factory=ExitStack)
    _build: Build | None = PrivateAttr(None)

    @classmethod
    def of(cls, home: HomeFolder) -> "Warehouse":
        return cls(home_path=str(home.path), database=str(home.store_file), connection_config=WRITER_CONFIG)

    @property
    def home(self) -> HomeFolder:
        return HomeFolder(Path(self.home_path))

    def build(self, request_for: Callable[[HomeFolder], Request] = Request.continuing) -> Build:
        """The run's build. The first call settles its request, once other writers have finished."""
        if self._build is None:
            con = self._held.enter_context(writing(self.home, connect=self._connect))
            self.home.records_done_file.unlink(missing_ok=True)
            self._build = Build(self.home, con, request_for(self.home))
        return self._build

    def release(self) -> None:
        """Lets go of the store. Needed before calling anything that takes the lock itself."""
        self._build = None
        self._held.close()

    @contextmanager
    def yield_for_execution(self, context: InitResourceContext) -> Iterator["Warehouse"]:
        with alive(self.home, context.run.run_id) if context.run else nullcontext():
            try:
                yield self
            finally:
                self.release()

    @contextmanager
    def _connect(self) -> Iterator[DuckDBPyConnection]:
        # DuckDBResource leaves its connection open when an error passes through it.
        with self.get_connection() as con, closing(con):
            yield con
