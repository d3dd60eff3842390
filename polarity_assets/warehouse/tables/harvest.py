"""What the harvest remembers between runs."""

from polarity_assets.warehouse.tables.table import Table

TABLES: tuple[Table, ...] = ()
