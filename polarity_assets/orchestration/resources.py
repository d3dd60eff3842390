"""The store as a Dagster resource."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from dagster import InitResourceContext
from dagster_duckdb import DuckDBResource
from duckdb import DuckDBPyConnection
from pydantic import Field, PrivateAttr

from polarity_assets.home_folder import HomeFolder
from polarity_assets.orchestration.dead_runs import alive
from polarity_assets.steps.context import Build
from polarity_assets.steps.request import Request
from polarity_assets.warehouse.connections import writing

if TYPE_CHECKING:
    from polarity_assets.ingest.harvest_state import HarvestReport


class Warehouse(DuckDBResource):
    """A home's DuckDB store. A run takes the writer's lock on first use and keeps it to its end."""

    home_path: str
    mode: Literal["recompute", "refresh", "daily"] = Field(
        "recompute",
        description="recompute: fetch and compute every chosen partition. refresh: fetch nothing, and "
        "compute only the stale ones. daily: refresh, after harvesting all that is missing.",
    )
    publishes: bool = Field(True, description="False leaves publishing to a later run.")

    _held: ExitStack = PrivateAttr(default_factory=ExitStack)
    _build: Build | None = PrivateAttr(None)
    _harvest: Any = PrivateAttr(None)

    @classmethod
    def of(cls, home: HomeFolder, **config: Any) -> "Warehouse":
        return cls(home_path=str(home.path), database=str(home.store_file), **config)

    @classmethod
    def refreshing(cls, build: Build, publishes: bool) -> "Warehouse":
        """For one of several runs whose caller holds the lock, so that no writer comes between them."""
        warehouse = cls.of(build.home, mode="refresh", publishes=publishes)
        warehouse._build = build
        return warehouse

    @property
    def home(self) -> HomeFolder:
        return HomeFolder(Path(self.home_path))

    @property
    def only_stale(self) -> bool:
        return self.mode != "recompute"

    def build(self, last_month: str = "") -> Build:
        """The run's build. The first call settles its request, once other writers have finished."""
        if self._build is None:
            con = self._held.enter_context(self.get_connection())
            self.home.records_done_file.unlink(missing_ok=True)
            is_daily = self.mode == "daily"
            request = Request.of(self.home) if is_daily else Request.continuing(self.home, last_month)
            self._build = Build(self.home, con, request)
        return self._build

    def harvest_once(self) -> "HarvestReport":
        """One harvest fetches both news and prices, so the run's first source asset does it for both."""
        from polarity_assets.ingest.harvest import harvest

        if self._harvest is None:
            self.release()
            self._harvest = harvest(self.home)
        return self._harvest

    def release(self) -> None:
        """Lets go of the store. Needed before calling anything that takes the lock itself."""
        self._build = None
        self._held.close()

    @contextmanager
    def get_connection(self) -> Iterator[DuckDBPyConnection]:
        # The stock connection takes no turn among writers, and tries a damaged file again for minutes.
        with writing(self.home) as con:
            yield con

    @contextmanager
    def yield_for_execution(self, context: InitResourceContext) -> Iterator["Warehouse"]:
        with alive(self.home, context.run.run_id) if context.run else nullcontext():
            try:
                yield self
            finally:
                self.release()
