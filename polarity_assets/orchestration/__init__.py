"""Assets, partitions, jobs, checks and schedules: the only importer of Dagster."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from polarity_assets.orchestration.definitions import polarity_definitions

__all__ = ["polarity_definitions"]


def __getattr__(name: str) -> Any:
    # Quick commands import `on_demand` from this package, and must not wait for Dagster to load.
    if name == "polarity_definitions":
        from polarity_assets.orchestration.definitions import polarity_definitions

        return polarity_definitions
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
