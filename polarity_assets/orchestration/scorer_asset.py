"""The headline scorer as an asset, in a home whose polarity.toml names a labelled file."""

from dataclasses import asdict
from pathlib import Path

from dagster import AssetsDefinition, Failure, MaterializeResult, MetadataValue, asset

from polarity_assets.errors import PolarityError
from polarity_assets.orchestration.resources import Warehouse
from polarity_assets.settings.file import read_settings
from polarity_assets.settings.scorer import ScorerSettings

MODEL_FILE = "headline_scorer.model"


def scorer_assets(settings: ScorerSettings) -> list[AssetsDefinition]:
    if not settings.labelled_file:
        return []
    wants_vectors = settings.vectors == "auto" and settings.features in ("wem", "fwem")
    uses = {
        "glove_vectors": wants_vectors or settings.vectors == "home",
        "fuzzy_dictionary": settings.dictionary == "home",
    }

    @asset(
        description=f"The supervised headline scorer, saved in the home as {MODEL_FILE}.",
        group_name="scorer",
        kinds={"scikitlearn"},
        deps=[name for name, is_used in uses.items() if is_used],
    )
    def headline_scorer(warehouse: Warehouse) -> MaterializeResult:
        from polarity_assets.steps.training import train_scorer

        home = warehouse.home
        if not (labelled := read_settings(home.settings_file).scorer.labelled_file):
            raise Failure("polarity.toml no longer names a scorer.labelled_file. Name one, or reload.")
        # Training reads only the published copy, so other writers need not wait for it.
        warehouse.release()
        output = home.path / MODEL_FILE
        try:
            summary = train_scorer(home, str(home.path / Path(labelled).expanduser()), output, {})
        except PolarityError as error:
            raise Failure(str(error), allow_retries=False) from None
        return MaterializeResult(metadata={"path": MetadataValue.path(output), **asdict(summary)})

    return [headline_scorer]
