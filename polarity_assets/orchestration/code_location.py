"""What workspace.yaml loads: the home in POLARITY_HOME or the current folder, or else the demo's."""

from dagster import Definitions, in_process_executor, mem_io_manager

from polarity_assets.orchestration.definitions import polarity_definitions
from polarity_assets.orchestration.local.instance import served_home

defs = Definitions.merge(
    polarity_definitions(served_home().path, key_prefix=None),
    # These reach the runs that the UI starts from a selection of assets, which belong to no job of ours.
    Definitions(executor=in_process_executor, resources={"io_manager": mem_io_manager}),
)
