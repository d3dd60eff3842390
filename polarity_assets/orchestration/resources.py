"""The store as a Dagster resource."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dagster import InitResourceContext
from dagster_duckdb import DuckDBResource
from duckdb import DuckDBPyConnection
from pydantic import PrivateAttr

from polarity_assets.home_folder import HomeFolder
from polarity_assets.orchestration.dead_runs import alive
from polarity_assets.steps.context import Build
from polarity_assets.steps.request import Request
from polarity_assets.warehouse.connections import writing

if TYPE_CHECKING:
    from polarity_assets.ingest.harvest_state import HarvestReport

_MODE = "polarity/mode"
REFRESH = {_MODE: "refresh"}
"""The tag of a run that fetches nothing, and computes only the stale ones of its partitions."""
DAILY = {_MODE: "daily"}
"""The same, after harvesting all that is missing. With neither tag, a run fetches and computes them all."""


class Warehouse(DuckDBResource):
    """A home's DuckDB store. A run takes the writer's lock on first use and keeps it to its end."""

    home_path: str

    _held: ExitStack = PrivateAttr(default_factory=ExitStack)
    _build: Build | None = PrivateAttr(None)
    _harvest: Any = PrivateAttr(None)
    _mode: str | None = PrivateAttr(None)
    _publishes: bool = PrivateAttr(True)

    @classmethod
    def of(cls, home: HomeFolder) -> Warehouse:
        return cls(home_path=str(home.path), database=str(home.store_file))

    @classmethod
    def refreshing(cls, build: Build, publishes: bool) -> Warehouse:
        """For one of several runs whose caller holds the lock, so that no writer comes between them."""
        warehouse = cls.of(build.home)
        warehouse._build, warehouse._mode, warehouse._publishes = build, REFRESH[_MODE], publishes
        return warehouse

    @property
    def home(self) -> HomeFolder:
        return HomeFolder(Path(self.home_path))

    @property
    def only_stale(self) -> bool:
        return self._mode in (REFRESH[_MODE], DAILY[_MODE])

    @property
    def is_daily(self) -> bool:
        return self._mode == DAILY[_MODE]

    @property
    def publishes(self) -> bool:
        """False where a later run will."""
        return self._publishes

    def build(self, last_month: str = "") -> Build:
        """The run's build. The first call settles its request, once other writers have finished."""
        if self._build is None:
            con = self._held.enter_context(self.get_connection())
            self.home.records_done_file.unlink(missing_ok=True)
            request = Request.of(self.home) if self.is_daily else Request.continuing(self.home, last_month)
            self._build = Build(self.home, con, request)
        return self._build

    def harvest_once(self) -> HarvestReport:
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
    def yield_for_execution(self, context: InitResourceContext) -> Iterator[Warehouse]:
        self._mode = context.run.tags.get(_MODE) if context.run else None
        with alive(self.home, context.run.run_id) if context.run else nullcontext():
            try:
                yield self
            finally:
                self.release()
