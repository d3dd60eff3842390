"""Averages scored items by stock, by session, week or month, and by the user's own columns."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from polarity_assets.errors import PolarityError
from polarity_assets.fuzzy import TermSet
from polarity_assets.scoring.scored_rows import SCORE_COLUMNS, joined_header, labelled_columns
from polarity_assets.warehouse.sql import run_model
from polarity_assets.warehouse.user_columns import column_named, user_columns

UNITS = ("day", "week", "month")
_STORED_COLUMNS = ("exchange", "source")


@dataclass(frozen=True)
class Grouping:
    by_stock: bool
    unit: str | None
    columns: tuple[str, ...] = ()
    """Of the stocks or the news, as the user's files spell them."""

    @classmethod
    def of(cls, con: DuckDBPyConnection, by: str | Sequence[str]) -> Grouping:
        """`by` holds the keys in any order and case, as a sequence or with commas between them."""
        keys = dict.fromkeys(key.strip().lower() for key in (by.split(",") if isinstance(by, str) else by))
        units = [key for key in keys if key in UNITS]
        if len(units) > 1:
            raise PolarityError(f"Give at most one of {', '.join(UNITS)}, as in stock,day.")
        columns = [key for key in keys if key not in ("stock", *UNITS)]
        known = [*_STORED_COLUMNS, *(name for name, _ in user_columns(con))] if columns else []
        return cls("stock" in keys, next(iter(units), None), tuple(_column(key, known) for key in columns))


def series(con: DuckDBPyConnection, items: str, grouping: Grouping, levels: TermSet) -> pa.Table:
    """The table `items` has the columns of scored_news. A week is named by its Monday."""
    groups = run_model(
        con,
        "signal/series",
        items=items,
        by_stock=grouping.by_stock,
        unit=grouping.unit,
        columns=json.dumps(grouping.columns),
    ).to_arrow_table()
    period = pc.strftime(groups["period"], "%Y-%m") if grouping.unit == "month" else groups["period"]
    scores = labelled_columns(
        groups["score"].to_numpy().clip(-1, 1), groups["with_evidence"].to_numpy(), levels
    )
    figures = {
        **({grouping.unit: period} if grouping.unit else {}),
        **{name: groups[name] for name in ("items", "with_evidence", "weight")},
        **dict(zip(SCORE_COLUMNS, scores, strict=True)),
        "dictionary_month": groups["dictionary_month"],
    }
    keys = [groups["stock"]] * grouping.by_stock
    keys += [pc.list_element(groups["cells"], at) for at in range(len(grouping.columns))]
    header = joined_header([*["stock"] * grouping.by_stock, *grouping.columns], list(figures))
    return pa.table([*keys, *figures.values()], names=header)


def _column(key: str, known: Sequence[str]) -> str:
    if name := column_named(key, known):
        return name
    raise PolarityError(
        f"The stocks and the news have no column {key!r}. Import a file that has it, or choose among "
        f"{', '.join(dict.fromkeys(['stock', *UNITS, *known]))}, as in stock,day."
    )
