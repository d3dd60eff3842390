"""A home's dictionary as a list."""

from typing import Any

from polarity_assets.home_folder import HomeFolder
from polarity_assets.orchestration.on_demand import reading_month
from polarity_assets.progress import log
from polarity_assets.warehouse.sql import column_names, run_model


def strongest_terms(
    home: HomeFolder, top: int | None, as_of: str | None, price_moves: bool
) -> tuple[list[str], list[tuple[Any, ...]]]:
    """The header and the rows of `polarity terms`."""
    with reading_month(home, as_of) as (con, month):
        result = run_model(con, "dictionary/strongest_terms", month=month, top=top, price_moves=price_moves)
        header, rows = column_names(result), result.fetchall()
    if not rows:
        log.info(f"No term had enough evidence by {month}. `polarity status` shows how much news was used.")
    return header, rows
