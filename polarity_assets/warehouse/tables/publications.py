"""The table by which a store knows its own published copies."""

from polarity_assets.warehouse.tables.table import Column, Table

TABLES = (
    Table(
        "publications",
        "One row for each time the store was published, by which it knows its own polarity.duckdb.",
        ("publication_id",),
        (Column("publication_id", "VARCHAR NOT NULL", "A random id."),),
    ),
)
