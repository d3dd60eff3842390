"""Asset checks: each a file in dbt_like_sql/checks/, named as a sentence, that gives the offending rows."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from dagster import (
    AssetCheckExecutionContext,
    AssetCheckKey,
    AssetCheckResult,
    AssetChecksDefinition,
    AssetCheckSeverity,
    AssetCheckSpec,
    MetadataValue,
    TableRecord,
    multi_asset_check,
)
from duckdb import DuckDBPyConnection

from polarity_assets.orchestration.pipeline import Pipeline
from polarity_assets.sources.fetched import utc_now
from polarity_assets.steps.by_month import MonthSteps
from polarity_assets.steps.by_stock import EvidenceSteps
from polarity_assets.steps.repeated_keys import stage_repeated_keys
from polarity_assets.steps.sources import SOURCES
from polarity_assets.warehouse.sql import column_names, model_sql, single_value, stage_model

_ROWS_SHOWN = 20
_KEYED = (*SOURCES, *EvidenceSteps._fields, *MonthSteps._fields)


class Check(NamedTuple):
    asset: str
    name: str
    severity: AssetCheckSeverity = AssetCheckSeverity.WARN

    @property
    def description(self) -> str:
        """The comment on top of its file, which says what an offending row is."""
        comment = re.match(r"(-- .*\n)*", model_sql(f"checks/{self.name}"))
        return (
            " ".join(comment[0].replace("-- ", "").replace("$asset", self.asset).split()) if comment else ""
        )

    def failure_message(self, metadata: Mapping[str, Any]) -> str:
        example = ", ".join(
            f"{name} {value}" for name, value in metadata["first_rows"].records[0].data.items()
        )
        count = metadata["offending_rows"].value
        return f"Check failed on {self.asset}, {self.name}: {count:,} row(s), such as {example}."

    def outcome(self, con: DuckDBPyConnection) -> dict[str, Any]:
        if self.name == "keys_are_unique":
            stage_repeated_keys(con, self.asset, "offending")
        else:
            stage_model(con, f"checks/{self.name}", "offending", asset=self.asset, now=utc_now())
        count = single_value(con.execute("SELECT count(*) FROM offending"))
        metadata: dict[str, MetadataValue] = {"offending_rows": MetadataValue.int(count)}
        if count:
            shown = con.execute(f"SELECT COLUMNS(*)::VARCHAR FROM offending LIMIT {_ROWS_SHOWN}")
            names = column_names(shown)
            records = [TableRecord(dict(zip(names, row, strict=True))) for row in shown.fetchall()]
            metadata["first_rows"] = MetadataValue.table(records)
        return {"passed": not count, "severity": self.severity, "metadata": metadata}


CHECKS = (
    *(Check(asset, "keys_are_unique", AssetCheckSeverity.ERROR) for asset in _KEYED),
    Check("prices", "prices_have_no_gaps"),
    Check("prices", "prices_do_not_jump"),
    Check("prices", "sources_are_fresh"),
    Check("news", "sources_are_fresh"),
    Check("news", "feeds_did_not_overflow"),
    Check("weighted_news", "news_has_prices"),
    Check("fuzzy_dictionary", "strongest_terms_held_steady_overnight"),
)


def check_keys(pipeline: Pipeline) -> dict[AssetCheckKey, Check]:
    return {AssetCheckKey(pipeline.key(check.asset), check.name): check for check in CHECKS}


def asset_checks(pipeline: Pipeline) -> AssetChecksDefinition:
    checks = check_keys(pipeline)

    @multi_asset_check(
        name=pipeline.name("checks"),
        specs=[
            AssetCheckSpec(check.name, asset=key.asset_key, description=check.description)
            for key, check in checks.items()
        ],
        can_subset=True,
        required_resource_keys={pipeline.resource_key},
    )
    def run_checks(context: AssetCheckExecutionContext) -> Iterator[AssetCheckResult]:
        con = pipeline.warehouse(context).build().con
        for key, check in checks.items():
            if key in context.selected_asset_check_keys:
                yield AssetCheckResult(asset_key=key.asset_key, check_name=key.name, **check.outcome(con))

    return run_checks
