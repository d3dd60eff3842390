"""Every table of the store."""

from polarity_assets.warehouse.tables import bookkeeping, dictionary, evaluation, evidence, harvest, inputs

TABLES = {
    table.name: table
    for module in (inputs, harvest, evidence, dictionary, evaluation, bookkeeping)
    for table in module.TABLES
}
