"""Builds of real news: whole, at the paper's size, month by month, and Dagster's record-keeping."""

import time
from datetime import date
from pathlib import Path

from dagster import AssetMaterialization, DagsterInstance, OpExecutionContext, job, op
from polarity_assets.orchestration.records import record_partitions

from benchmarks.command_runs import build, copy_of, import_corpus, run, scratch_folder, until_published
from benchmarks.measure import Measured, data_path, hardware, print_row, skippable, time_call
from polarity_assets.home_folder import HomeFolder
from polarity_assets.ingest.creation import create_home
from polarity_assets.ingest.demo import store_market
from polarity_assets.orchestration.local.instance import open_instance
from polarity_assets.orchestration.partitions import partition_key
from polarity_assets.sources.made_up_market import made_up_market
from polarity_assets.steps.context import Build
from polarity_assets.steps.request import Request
from polarity_assets.warehouse.connections import writing

DEFAULT_INSTANCE_RECORDS = 500
# The mean cost of a separate build is taken from the middle of each third of the period.
SAMPLED_MONTH_ENDS = ("2016-09-30", "2017-08-31", "2018-07-31")
MONTHS = 34


def paper_sized(folder: Path) -> None:
    for method in ("paper", "reaction"):
        home = create_home(folder / f"small-{method}")
        store_market(home, made_up_market(50, date(2018, 1, 1), date(2019, 3, 31)))
        print_row(f"50 stocks over 15 months, {method}: whole build", build(home, "--method", method)[1])


def record_keeping(home: HomeFolder, folder: Path) -> None:
    @op
    def ours(context: OpExecutionContext) -> float:
        with writing(home) as con:
            start = time.perf_counter()
            count = record_partitions(context, Build(home, con, Request.continuing(home)))
            return (time.perf_counter() - start) / count

    @op
    def default(context: OpExecutionContext) -> None:
        for number in range(DEFAULT_INSTANCE_RECORDS):
            key = partition_key("2018-01", f"S{number}")
            context.log_event(AssetMaterialization("news", partition=key, metadata={"rows": number}))

    @job
    def batched() -> None:
        ours()

    @job
    def one_by_one() -> None:
        default()

    quiet = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}
    with open_instance(create_home(folder / "records")) as instance:
        result = batched.execute_in_process(quiet, instance=instance)
    (folder / "default").mkdir()
    with DagsterInstance.local_temp(str(folder / "default"), {"telemetry": {"enabled": False}}) as instance:
        peer = time_call(lambda: one_by_one.execute_in_process(quiet, instance=instance))
    per_record = Measured(peer.seconds / DEFAULT_INSTANCE_RECORDS)
    print_row(
        "record-keeping per partition", Measured(result.output_for_node("ours")), "default", per_record, 5
    )


def every_month(imported: HomeFolder, folder: Path) -> None:
    """Both sides stop at the published dictionary, so that the records count for neither."""
    together = until_published(copy_of(imported, folder / "every"), "--every-month")
    apart = [
        until_published(copy_of(imported, folder / day), "--until", day).seconds for day in SAMPLED_MONTH_ENDS
    ]
    separate = Measured(sum(apart) / len(apart) * MONTHS)
    print_row(f"all {MONTHS} months (peer: 3 of them, scaled)", together, "separate builds", separate, 5)


@skippable("builds of reuters-headlines")
def main() -> None:
    with scratch_folder() as folder:
        paper_sized(folder)
        imported = HomeFolder(folder / "imported")
        print_row("reuters-headlines: import", import_corpus(imported, data_path("reuters-headlines")))
        for method in ("paper", "reaction"):
            home = copy_of(imported, folder / method)
            published, whole = build(home, "--method", method)
            print_row(f"reuters-headlines, {method}: published", published)
            print_row(f"reuters-headlines, {method}: whole build", whole)
        print_row("reuters-headlines: a build with nothing new", run(home, "build"))
        record_keeping(home, folder)
        every_month(imported, folder)


if __name__ == "__main__":
    print(hardware())
    main()
