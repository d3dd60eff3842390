"""What Dagster's UI shows about an asset and about its partitions."""

from collections.abc import Mapping

from dagster import (
    AssetExecutionContext,
    AssetKey,
    DataVersion,
    MaterializeResult,
    MetadataValue,
    TableColumn,
    TableColumnDep,
    TableColumnLineage,
    TableSchema,
)
from duckdb import DuckDBPyConnection

from polarity_assets.orchestration.grid import month_and_ticker
from polarity_assets.orchestration.local.event_log import ROW_COUNT, BatchingEventLog, PartitionFacts
from polarity_assets.orchestration.markdown import markdown_table
from polarity_assets.steps.cells import Cells
from polarity_assets.warehouse.sql import has_model, model_sql, run_model
from polarity_assets.warehouse.tables import TABLES

_ROWS_SHOWN = 10
# Dagster lists the whole range each time that one of its partitions is given metadata.
_MOST_COUNTED = 500
# Besides METHOD/ASSET.sql: the SQL that makes an asset's rows, or that selects what Python makes them from.
_MODELS = {
    "analysed_news": ("evidence/news_to_analyse",),
    "binned_corpus": ("evidence/binned_corpus",),
    "glove_vectors": ("vectors/vocabulary",),
    "guiding_polarity": ("{method}/term_evidence",),
    "fuzzy_dictionary": ("dictionary/strongest_terms",),
    "evaluation": ("evaluation/held_out_news",),
}


def definition_metadata(asset: str, method: str, reads: Mapping[str, AssetKey]) -> dict[str, MetadataValue]:
    columns = TABLES[asset].columns
    schema = [TableColumn(c.name, c.type.removesuffix(" NOT NULL"), c.description) for c in columns]
    lineage = {}
    for column in columns:
        sources = (source.split(".") for source in column.made_from.split())
        if deps := [TableColumnDep(reads[table], name) for table, name in sources if table in reads]:
            lineage[column.name] = deps
    models = (name.format(method=method) for name in (f"{method}/{asset}", *_MODELS.get(asset, ())))
    return {
        "dagster/table_name": MetadataValue.text(asset),
        "dagster/column_schema": MetadataValue.table_schema(TableSchema(schema)),
        "dagster/column_lineage": MetadataValue.column_lineage(TableColumnLineage(lineage)),
        **{f"{name}.sql": sql_block(model_sql(name)) for name in filter(has_model, models)},
    }


def sql_block(sql: str) -> MetadataValue:
    return MetadataValue.md(f"```sql\n{sql}\n```")


def chosen_cells(context: AssetExecutionContext) -> Cells:
    return Cells.covering([month_and_ticker(key) for key in context.partition_key_range])


def materialized(
    context: AssetExecutionContext, con: DuckDBPyConnection, details: Mapping[str, MetadataValue] = {}
) -> MaterializeResult:
    """Each partition gets its row count, and the last one with rows gets a preview and the `details`.

    The data version is the fingerprint of the rows.
    """
    asset, keys = context.asset_key.path[-1], context.partition_keys
    cells = chosen_cells(context)._asdict()
    stored = run_model(
        con, "inputs/partition_versions", asset=asset, by_stock="|" in keys[0], **cells
    ).fetchall()
    if last := max((key for key, _, rows in stored if rows), default=None):
        context.add_asset_metadata({"preview": _preview(con, asset, last), **details}, partition_key=last)

    facts = dict.fromkeys(keys, PartitionFacts(0, _version(0)))
    facts |= {key: PartitionFacts(rows, _version(content)) for key, content, rows in stored}
    shared = {}
    if isinstance(event_log := context.instance.event_log_storage, BatchingEventLog):
        event_log.expect_partitions(context.log, facts)
        shared[ROW_COUNT] = 0
    elif len(keys) <= _MOST_COUNTED:
        for key in keys:
            context.add_asset_metadata({ROW_COUNT: facts[key].rows}, partition_key=key)
    version = _version(sum(content for _, content, _ in stored))
    return MaterializeResult(metadata=shared, data_version=DataVersion(version))


def _version(content: int) -> str:
    return f"{content % 2**64:016x}"


def _preview(con: DuckDBPyConnection, asset: str, key: str) -> MetadataValue:
    month, ticker = month_and_ticker(key)
    of_stock, parameters = ("AND ticker = ?", [month, ticker]) if ticker else ("", [month])
    order = ", ".join(TABLES[asset].key)
    rows = con.sql(
        f"FROM {asset} WHERE month = ? {of_stock} ORDER BY {order} LIMIT {_ROWS_SHOWN}", params=parameters
    )
    return markdown_table(rows.columns, rows.fetchall())
