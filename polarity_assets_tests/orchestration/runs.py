"""Launches runs as the UI does, and reads what Dagster shows."""

from dagster import AssetKey, AssetRecordsFilter, DagsterEventType, build_sensor_context
from dagster._core.definitions.data_version import CachingStaleStatusResolver, StaleStatus
from dagster._core.loader import LoadingContextForTest

from polarity_assets.orchestration import polarity_definitions
from polarity_assets.orchestration.local.instance import open_instance
from polarity_assets.orchestration.partitions import range_tags

STOCK = "MADE-VELADYNE"
BY_STOCK = ("news", "prices", "weighted_news", "analysed_news", "binned_corpus")
BY_MONTH = ("guiding_polarity", "disseminated", "fuzzy_dictionary")


def definitions(home):
    return polarity_definitions(home.path, key_prefix=None)


def materialize(home, assets, first=None, last=None):
    job = definitions(home).resolve_implicit_global_asset_job_def()
    with open_instance(home) as instance:
        return job.execute_in_process(
            {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}},
            instance=instance,
            asset_selection=list(map(AssetKey, assets)),
            tags=range_tags(first, last or first) if first else None,
        )


def tick(home, sensor):
    """Evaluates a sensor, and carries out the runs that it asks for."""
    defs = definitions(home)
    with open_instance(home) as instance:
        context = build_sensor_context(instance, definitions=defs)
        target = defs.resolve_sensor_def(sensor)
        return [launch(defs, instance, target, each) for each in target.evaluate_tick(context).run_requests]


def launch(defs, instance, instigator, request):
    return defs.resolve_job_def(instigator.job_name).execute_in_process(
        {**request.run_config, "loggers": {"console": {"config": {"log_level": "CRITICAL"}}}},
        instance=instance,
        tags=request.tags,
        asset_selection=request.asset_selection,
    )


def recorded(home, assets=BY_STOCK + BY_MONTH):
    with open_instance(home) as instance:
        return {
            (name, key) for name in assets for key in instance.get_materialized_partitions(AssetKey(name))
        }


def records_of_last_run(home, job):
    with open_instance(home) as instance:
        run = next(run for run in instance.get_runs() if run.job_name == job)
        events = instance.all_logs(run.run_id, DagsterEventType.ASSET_MATERIALIZATION)
    return {(e.asset_materialization.asset_key.path[0], e.asset_materialization.partition) for e in events}


def latest(home, asset, partition=None):
    """The metadata that an asset's page, or one of its partitions, shows."""
    with open_instance(home) as instance:
        if partition is None:
            record = instance.get_latest_materialization_event(AssetKey(asset)).asset_materialization
        else:
            found = instance.fetch_materializations(AssetRecordsFilter(AssetKey(asset), [partition]), limit=1)
            record = found.records[0].asset_materialization
    return {name: entry.value for name, entry in record.metadata.items()} | {"partition": record.partition}


def unsynced(home):
    """By the rule that the UI's web server applies."""
    graph = definitions(home).resolve_asset_graph()
    partitions = recorded(home) | {("evaluation", None)}
    with open_instance(home) as instance:
        resolver = CachingStaleStatusResolver(instance, graph, LoadingContextForTest(instance))
        return {
            each
            for each in partitions
            if resolver.get_status(AssetKey(each[0]), each[1]) == StaleStatus.STALE
        }
