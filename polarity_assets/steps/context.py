"""What the steps of one build share."""

from dataclasses import dataclass, field
from functools import cached_property

from duckdb import DuckDBPyConnection

from polarity_assets.home_folder import HomeFolder
from polarity_assets.methods.method import AsOf, Method
from polarity_assets.steps.request import Request
from polarity_assets.warehouse.fingerprints import content_sql, stage_survey
from polarity_assets.warehouse.sql import single_value


@dataclass
class Build:
    """A request being carried out on an open store."""

    home: HomeFolder
    con: DuckDBPyConnection
    request: Request
    done: set[tuple[str, str | None]] = field(default_factory=set)
    """The steps, each with its month, that are known to be up to date."""
    _surveyed: set[str] = field(default_factory=set)

    @cached_property
    def method(self) -> Method:
        if self.request.method_name == "paper":
            from polarity_assets.methods.paper.method import PaperMethod

            return PaperMethod(self.request.settings)
        from polarity_assets.methods.reaction.method import ReactionMethod

        return ReactionMethod(self.request.settings, self.home)

    @cached_property
    def stored_inputs(self) -> list[int]:
        """Fingerprints of the tables that import and harvest write, which wait while a build lasts."""
        queries = [
            f"SELECT sum(hash(surveyed)) FROM {self.survey(t)} AS surveyed" for t in ("news", "prices")
        ]
        queries.append(f"SELECT {content_sql('stocks')} FROM stocks")
        return [single_value(self.con.execute(query)) for query in queries]

    def survey(self, table: str) -> str:
        """The name of a temporary table with the fingerprints of the partitions of news or prices."""
        if table not in self._surveyed:
            stage_survey(self.con, table, f"{table}_survey")
            self._surveyed.add(table)
        return f"{table}_survey"

    def as_of(self, month: str) -> AsOf:
        return AsOf(self.con, month, self.request.until)
