"""What the steps of one build share."""

from dataclasses import dataclass, field
from functools import cached_property

from duckdb import DuckDBPyConnection

from polarity_assets.home_folder import HomeFolder
from polarity_assets.methods.method import AsOf, Method, load_method
from polarity_assets.steps.request import Request
from polarity_assets.warehouse.fingerprints import stage_survey


@dataclass
class Build:
    """A request being carried out on an open store. Import and harvest wait while it lasts."""

    home: HomeFolder
    con: DuckDBPyConnection
    request: Request
    staged: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The temporary tables that are still true, each with the assets that it was computed from."""

    @cached_property
    def method(self) -> Method:
        return load_method(self.request.method_name, self.request.settings, self.home)

    def survey(self, source: str) -> str:
        """The name of a temporary table with the fingerprints of the cells of news or prices."""
        table = f"{source}_survey"
        if table not in self.staged:
            stage_survey(self.con, source, table)
            self.staged[table] = ()
        return table

    def note_change(self, asset: str) -> None:
        self.staged = {table: reads for table, reads in self.staged.items() if asset not in reads}

    def as_of(self, month: str) -> AsOf:
        return AsOf(self.con, month, self.request.until)
