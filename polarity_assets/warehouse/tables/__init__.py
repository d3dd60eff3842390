"""Every table of the store: the TABLES of each module in this package."""

from importlib import import_module
from pkgutil import iter_modules

from polarity_assets.warehouse.tables.table import Table

TABLES: dict[str, Table] = {
    table.name: table
    for module in iter_modules(__path__)
    for table in getattr(import_module(f"{__name__}.{module.name}"), "TABLES", ())
}
