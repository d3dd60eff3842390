"""Why one term has its polarity."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from polarity_assets.home_folder import HomeFolder
from polarity_assets.queries.accounts import Account, Row, more_row, stage_accounts, staged_accounts
from polarity_assets.queries.entries import Entry, find_entry
from polarity_assets.warehouse.sql import run_model, single_row, stage_model
from polarity_assets.wording import counted

Part = tuple[str, int | None, float]
_SOURCES_SHOWN = 5


@dataclass(frozen=True)
class Explanation:
    """A term's evidence, staged on a connection to the published store."""

    con: DuckDBPyConnection
    entry: Entry
    since: str | None

    @classmethod
    def of(
        cls, home: HomeFolder, con: DuckDBPyConnection, month: str, text: str, since: str | None = None
    ) -> Explanation:
        """`text` is a word or phrase in any inflection or case. With `since`, only later news counts."""
        entry = find_entry(home, con, month, text)
        stage_accounts(con, month, entry.term, since)
        return cls(con, entry, since)

    def account(self, top: int | None) -> Account:
        """With `top` news items, or with every item and source."""
        sources = top and max(_SOURCES_SHOWN, top // 2)
        return staged_accounts(self.con, self.entry.month, top, sources, is_whole=not self.since)[0]

    def shares(self, top: int | None = None) -> DuckDBPyRelation:
        """A row for each item's whole share, and one for the prior. News that holds the term is first."""
        stage_model(self.con, "explain/shares", "shares", **self._parameters)
        return run_model(self.con, "explain/strongest_shares", top=top, polarity=self.entry.polarity)

    def shares_after(self, shown: list[float]) -> list[Row]:
        """The row that stands for what `shares` left out, given the contributions that it showed."""
        count, total = single_row(self.con.sql("SELECT count(*), fsum(contribution) FROM shares"))
        rest = count - len(shown)
        return [Row(counted(rest, "more row"), total - sum(shown))] if rest else []

    def breakdown(
        self,
        by: Literal["stock", "month", "source"],
        top: int | None = None,
        wording: Callable[[str], str] = str,
    ) -> list[Part]:
        """Each part's name, news items and contribution. Those after the first `top` are summed in one."""
        parts = run_model(self.con, "explain/breakdown", by=by, **self._parameters).fetchall()
        shown = [
            (wording(name) if by == "source" else name, items, share) for name, items, share in parts[:top]
        ]
        rest = more_row([contribution for _, _, contribution in parts[len(shown) :]], by)
        return [*shown, *((name, None, share) for name, share in rest)]

    @property
    def _parameters(self) -> dict[str, str | None]:
        return {"month": self.entry.month, "term": self.entry.term, "since": self.since}
