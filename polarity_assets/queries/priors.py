"""Says whose evidence a term's support and prior are: this home's, the starter's or the user's."""

import json
from functools import cached_property

from duckdb import DuckDBPyConnection

from polarity_assets.queries.entries import Entry
from polarity_assets.warehouse.last_build import require_last_build
from polarity_assets.wording import counted, percent


class Priors:
    def __init__(self, con: DuckDBPyConnection, month: str) -> None:
        self._month = month
        self._is_starter = json.loads(require_last_build(con).settings)["reaction"]["prior"] == "starter"

    def name(self, entry: Entry) -> str:
        if entry.origin == "pinned":
            return "the prior, pinned in polarity.toml"
        if not self._is_starter:
            return "the prior, from your word list"
        there = entry.origin != "starter" and self._starter.get(entry.term)
        return "the prior, from the starter dictionary" + (
            f", where it is in {_evidence(*there)}" if there else ""
        )

    def support_sentence(self, entry: Entry) -> str:
        support, here = f"Support is {entry.support_label}", _evidence(entry.documents, entry.mean_move)
        if entry.origin == "starter":
            there = self._starter.get(entry.term)
            behind = f": there it is in {_evidence(*there)}" if there else ""
            return f"{support}, and is the starter dictionary's{behind}. Here it is in {here}."
        if entry.origin == "pinned":
            return f"{support} because polarity.toml pins it. It is in {here}."
        if entry.origin == "lexicon":
            return f"{support}, and is your word list's. Here it is in {here}."
        return f"{support}. It is in {here}."

    @cached_property
    def _starter(self) -> dict[str, tuple[int, float | None]]:
        from polarity_assets.scoring.starter import starter_columns, starter_month_before

        month = starter_month_before(self._month)
        if not month:
            return {}
        rows = starter_columns(month)
        return dict(zip(rows["term"], zip(rows["documents"], rows["mean_move"], strict=True), strict=True))


def _evidence(items: int, mean_move: float | None) -> str:
    if not items:
        return "no news"
    move = "" if mean_move is None else f", with a mean abnormal move of {percent(mean_move)}"
    return counted(items, "news item") + move
