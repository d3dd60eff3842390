"""Everything that Dagster is told about a home."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from dagster import AssetDep, AssetKey, AssetsDefinition, AssetSpec, Definitions

from polarity_assets.home_folder import HomeFolder
from polarity_assets.orchestration.assets.scorers import scorer_assets
from polarity_assets.orchestration.grid import Grid
from polarity_assets.orchestration.jobs import assets_and_jobs
from polarity_assets.orchestration.lineage_job import explain_term_job
from polarity_assets.orchestration.op_jobs import build_job, poll_job
from polarity_assets.orchestration.pipeline import Pipeline
from polarity_assets.orchestration.schedules import schedules
from polarity_assets.orchestration.sensors import sensors
from polarity_assets.steps.request import Request

Upstream = str | list[str] | AssetKey | AssetSpec | AssetsDefinition | None


def polarity_definitions(
    home: str | Path,
    key_prefix: str | Sequence[str] | None = "polarity",
    news: Upstream = None,
    prices: Upstream = None,
) -> Definitions:
    """A home's assets, checks, jobs, schedules and sensors, to merge with a team's own definitions.

    `key_prefix` goes before every asset key, and before every other name with an underscore. `news` and
    `prices` are assets of the team's, or their keys, whose I/O manager loads a DataFrame or an Arrow table.

    >>> defs = Definitions.merge(team_defs, polarity_definitions("/srv/polarity", prices=daily_closes))
    """
    folder = HomeFolder.open(home)
    request = Request.continuing(folder)
    pipeline = Pipeline(
        folder,
        request,
        Grid.of(folder, request),
        key_prefix=(key_prefix,) if key_prefix and isinstance(key_prefix, str) else tuple(key_prefix or ()),
        upstream={source: _key(given) for source, given in (("news", news), ("prices", prices)) if given},
    )
    return Definitions.merge(
        assets_and_jobs(pipeline),
        Definitions(
            assets=list(scorer_assets(pipeline)),
            jobs=[build_job(pipeline), poll_job(pipeline), explain_term_job(pipeline)],
            schedules=schedules(pipeline),
            sensors=sensors(pipeline),
        ),
    )


def _key(given: Any) -> AssetKey:
    return AssetKey.from_user_string(given) if isinstance(given, str) else AssetDep(given).asset_key
