"""What Dagster's UI shows about an asset and about one of its partitions."""

from dagster import MetadataValue

from polarity_assets.pipeline.context import Build
from polarity_assets.warehouse.sql import single_value


def definition_metadata(asset: str, method: str) -> dict[str, MetadataValue]:
    return {"dagster/table_name": MetadataValue.text(asset)}


def materialization_metadata(build: Build, asset: str, month: str, ticker: str) -> dict[str, MetadataValue]:
    rows = single_value(build.con.execute(f"SELECT count(*) FROM {asset}"))
    return {"dagster/row_count": MetadataValue.int(rows)}
