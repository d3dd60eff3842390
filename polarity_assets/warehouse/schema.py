"""Creates the store's tables and views, and tells whether an existing file has today's."""

from collections import defaultdict

from duckdb import DuckDBPyConnection

from polarity_assets.errors import PolarityError
from polarity_assets.warehouse.sql import model_sql, single_value
from polarity_assets.warehouse.tables import TABLES

FORMAT_VERSION = 3
VIEWS = ("term_sources", "term_lineage")

# Sums of multiples of 2⁻²⁴ are exact, so they do not depend on the order of rows or threads.
_SUMMABLE = "CREATE MACRO summable(x) AS round(x::DOUBLE * 16777216) / 16777216"


def create_schema(con: DuckDBPyConnection) -> None:
    for table in TABLES.values():
        con.execute(table.ddl())
    _create_views(con)
    con.execute(f"INSERT INTO store_format VALUES ({FORMAT_VERSION})")


def stored_columns(con: DuckDBPyConnection, database: str) -> dict[str, list[str]]:
    """The names of each table's columns in an attached database. Empty for a table that it lacks."""
    columns = defaultdict(list)
    for table, column in con.execute(
        "SELECT table_name, column_name FROM duckdb_columns() "
        "WHERE database_name = ? AND schema_name = 'main' ORDER BY column_index",
        [database],
    ).fetchall():
        columns[table].append(column)
    return columns


def is_current(con: DuckDBPyConnection, database: str) -> bool:
    """Whether an attached store has today's format. Refuses a later format, and any other database."""
    columns = stored_columns(con, database)
    if not columns["store_format"]:
        file = single_value(
            con.execute("SELECT path FROM duckdb_databases() WHERE database_name = ?", [database])
        )
        raise PolarityError(f"{file} is a DuckDB file that polarity did not write. Move it out of the home.")
    version = single_value(con.execute(f"SELECT version FROM {database}.store_format"))
    if version > FORMAT_VERSION:
        raise PolarityError(
            f"This home's store has format version {version}, and this release of polarity reads "
            f"up to version {FORMAT_VERSION}. Upgrade polarity to open it."
        )
    return version == FORMAT_VERSION and all(
        columns[name] == [column.name for column in table.columns] for name, table in TABLES.items()
    )


def view_as_current(con: DuckDBPyConnection, database: str) -> None:
    """Shows an older store with today's tables, as views in the database in use. What it lacks is null."""
    stored = stored_columns(con, database)
    for name, table in TABLES.items():
        values = ", ".join(
            f'"{column.name}"' if column.name in stored[name] else f'{column.default} AS "{column.name}"'
            for column in table.columns
        )
        source = f"FROM {database}.{name}" if stored[name] else "WHERE false"
        con.execute(f"CREATE VIEW {name} AS SELECT {values} {source}")
    _create_views(con)


def _create_views(con: DuckDBPyConnection) -> None:
    con.execute(_SUMMABLE)
    for view in VIEWS:
        con.execute(f"CREATE VIEW {view} AS\n{model_sql(f'explain/{view}')}")
