"""Asset checks: each a file in dbt_like_sql/checks/, named as a sentence, that gives the offending rows."""

import re
from typing import Any, NamedTuple

from dagster import (
    AssetCheckEvaluation,
    AssetCheckResult,
    AssetChecksDefinition,
    AssetCheckSeverity,
    AssetKey,
    In,
    MetadataValue,
    Nothing,
    OpExecutionContext,
    TableRecord,
    asset_check,
    op,
)
from duckdb import DuckDBPyConnection

from polarity_assets.orchestration.resources import Warehouse
from polarity_assets.sources.fetched import utc_now
from polarity_assets.steps.graph import STEPS
from polarity_assets.steps.repeated_keys import stage_repeated_keys
from polarity_assets.warehouse.sql import column_names, model_sql, single_value, stage_model
from polarity_assets.warehouse.tables import TABLES

_ROWS_SHOWN = 20


class Check(NamedTuple):
    asset: str
    name: str
    severity: AssetCheckSeverity = AssetCheckSeverity.WARN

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
    *(Check(asset, "keys_are_unique", AssetCheckSeverity.ERROR) for asset in STEPS if asset in TABLES),
    Check("prices", "prices_have_no_gaps"),
    Check("prices", "prices_do_not_jump"),
    Check("prices", "sources_are_fresh"),
    Check("news", "sources_are_fresh"),
    Check("news", "feeds_did_not_overflow"),
    Check("weighted_news", "news_has_prices"),
    Check("fuzzy_dictionary", "strongest_terms_held_steady_overnight"),
)


def asset_checks() -> list[AssetChecksDefinition]:
    return [_definition(check) for check in CHECKS]


@op(ins={"after": In(Nothing)}, description="Evaluates every asset check.")
def evaluate_checks(context: OpExecutionContext, warehouse: Warehouse) -> None:
    for check in CHECKS:
        outcome = check.outcome(warehouse.build().con)
        evaluation = AssetCheckEvaluation(AssetKey(check.asset), check.name, **outcome)
        context.log_event(evaluation)  # type: ignore[arg-type]  # Its signature lags behind its code.


def _definition(check: Check) -> AssetChecksDefinition:
    grain = " ".join(
        re.findall(r"^-- (.*)", model_sql(f"checks/{check.name}").split("\n\n")[0], re.MULTILINE)
    )

    @asset_check(asset=check.asset, name=check.name, description=grain.replace("$asset", check.asset))
    def evaluate(warehouse: Warehouse) -> AssetCheckResult:
        return AssetCheckResult(**check.outcome(warehouse.build().con))

    return evaluate
