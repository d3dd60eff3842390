"""What a build says about the news that it could not learn from."""

from duckdb import DuckDBPyConnection

from polarity_assets.ingest.stock_notes import exchange_notes, price_notes
from polarity_assets.warehouse.sql import single_value


def coverage_notes(con: DuckDBPyConnection) -> list[str]:
    notes = [*exchange_notes(con), *price_notes(con)]
    jumped = "SELECT count(*) FROM weighted_news WHERE reason = 'price jumps as in a split'"
    if items := single_value(con.execute(jumped)):
        notes.append(
            f"News items left out because the price jumped as in a split: {items:,}. `polarity status` lists "
            "the days. Adjusted closes that span them tell a split from a real move."
        )
    return notes
