"""What Dagster's UI shows about an asset and about one of its partitions."""

from dagster import (
    AssetKey,
    MetadataValue,
    TableColumn,
    TableColumnDep,
    TableColumnLineage,
    TableSchema,
)
from duckdb import DuckDBPyConnection

from polarity_assets.orchestration.markdown import markdown_table
from polarity_assets.orchestration.quality_metadata import quality_metadata
from polarity_assets.queries.evaluation.walking import evaluate
from polarity_assets.steps.context import Build
from polarity_assets.warehouse.last_build import read_last_build
from polarity_assets.warehouse.sql import has_model, model_sql, run_model, single_value
from polarity_assets.warehouse.tables import TABLES

_ROWS_SHOWN = 10
_TERMS_SHOWN = 12
# The SQL of assets that have no model of their own name: what feeds them, or checks what they are given.
_OTHER_MODELS = {
    "prices": "status/split_like_jumps",
    "news": "status/news_outcomes",
    "analysed_news": "evidence/news_to_analyse",
    "binned_corpus": "evidence/binned_corpus",
    "glove_vectors": "vectors/vocabulary",
}


def definition_metadata(asset: str, method: str) -> dict[str, MetadataValue]:
    columns = TABLES[asset].columns
    schema = [TableColumn(c.name, c.type.removesuffix(" NOT NULL"), c.description) for c in columns]
    lineage = {
        column.name: [
            TableColumnDep(AssetKey(table), name)
            for table, name in (source.split(".") for source in column.made_from.split())
        ]
        for column in columns
        if column.made_from
    }
    models = filter(has_model, (f"{method}/{asset}", _OTHER_MODELS.get(asset, asset)))
    metadata: dict[str, MetadataValue] = {
        "dagster/table_name": MetadataValue.text(asset),
        "dagster/column_schema": MetadataValue.table_schema(TableSchema(schema)),
        "dagster/column_lineage": MetadataValue.column_lineage(TableColumnLineage(lineage)),
    }
    return metadata | {f"{name}.sql": MetadataValue.md(f"```sql\n{model_sql(name)}\n```") for name in models}


def materialization_metadata(build: Build, asset: str, month: str, ticker: str) -> dict[str, MetadataValue]:
    con = build.con
    metadata = _dictionary_metadata(build, month) if asset == "fuzzy_dictionary" else {}
    of_stock, parameters = ("AND ticker = ?", [month, ticker]) if ticker else ("", [month])
    key = ", ".join(TABLES[asset].key)
    preview = con.sql(
        f"FROM {asset} WHERE month = ? {of_stock} ORDER BY {key} LIMIT {_ROWS_SHOWN}", params=parameters
    )
    metadata["preview"] = markdown_table(preview.columns, preview.fetchall())
    metadata["dagster/row_count"] = MetadataValue.int(single_value(con.sql(f"SELECT count(*) FROM {asset}")))
    return metadata | definition_metadata(asset, build.request.method_name)


def _dictionary_metadata(build: Build, month: str) -> dict[str, MetadataValue]:
    metadata = {
        "strongest_terms": _strongest_terms(build.con, month),
        "method": MetadataValue.text(build.request.method_name),
    }
    last = read_last_build(build.con)
    if last and last.month == month:
        metadata |= _changes(build.con, month) | quality_metadata(evaluate(build))
    return metadata


def _strongest_terms(con: DuckDBPyConnection, month: str) -> MetadataValue:
    terms = [
        row[0]
        for row in run_model(con, "dictionary/strongest_terms", month=month, top=_TERMS_SHOWN).fetchall()
    ]
    rows = run_model(con, "explain/top_headlines", month=month, top=_TERMS_SHOWN, terms=terms)
    return markdown_table(rows.columns, rows.fetchall())


def _changes(con: DuckDBPyConnection, month: str) -> dict[str, MetadataValue]:
    changes = run_model(con, "dictionary/dictionary_changes", month=month)
    rows = changes.fetchall()
    return {
        "terms_added": MetadataValue.int(sum(before is None for _, before, _ in rows)),
        "terms_dropped": MetadataValue.int(sum(now is None for _, _, now in rows)),
        "changed_since_last_time": markdown_table(changes.columns, rows[:_TERMS_SHOWN]),
    }
