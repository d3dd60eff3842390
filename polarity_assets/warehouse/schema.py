"""Creates the store's tables, and brings an existing one to the current format."""

from duckdb import DuckDBPyConnection

from polarity_assets.errors import PolarityError
from polarity_assets.warehouse.sql import model_sql, single_value

FORMAT_VERSION = 2
VIEWS = ("term_sources", "term_lineage")

# Sums of multiples of 2⁻²⁴ are exact, so they do not depend on the order of rows or threads.
_SUMMABLE = "CREATE MACRO summable(x) AS round(x::DOUBLE * 16777216) / 16777216"


def create_schema(con: DuckDBPyConnection) -> None:
    from polarity_assets.warehouse.tables import TABLES

    con.execute(_SUMMABLE)
    for table in TABLES.values():
        con.execute(table.ddl())
    for view in VIEWS:
        con.execute(f"CREATE VIEW {view} AS\n{model_sql(f'explain/{view}')}")
    con.execute(f"INSERT INTO store_format VALUES ({FORMAT_VERSION})")


def migrate(con: DuckDBPyConnection, read_only: bool) -> None:
    """A published copy cannot be changed, so it gets what it lacks as temporary tables."""
    version = single_value(con.execute("SELECT version FROM store_format"))
    if version == 1:
        from polarity_assets.warehouse.tables import TABLES

        con.execute(TABLES["settled_sums"].ddl(temporary=read_only))
        if not read_only:
            con.execute("ALTER TABLE binned_corpus DROP square_sum; UPDATE store_format SET version = 2")
    elif version != FORMAT_VERSION:
        raise PolarityError(
            f"This home's store has format version {version}, and this release of polarity reads "
            f"version {FORMAT_VERSION}. Upgrade polarity to open it."
        )
