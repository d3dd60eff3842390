"""The headline scorers, each saved as a file in the home. Training takes minutes, so no job holds them."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from dagster import AssetExecutionContext, AssetsDefinition, MaterializeResult, MetadataValue

from polarity_assets.errors import PolarityError
from polarity_assets.orchestration.pipeline import AssetDecorator, Pipeline
from polarity_assets.settings.file import read_settings


def scorer_assets(pipeline: Pipeline) -> Iterator[AssetsDefinition]:
    home, settings = pipeline.home, pipeline.request.settings.scorer

    def scorer_asset(name: str, description: str, reads: list[str]) -> AssetDecorator:
        description += f", saved in the home as {name}.model."
        return pipeline.asset(name, description, "scikitlearn", deps=map(pipeline.key, reads))

    def output_of(context: AssetExecutionContext) -> Path:
        # Training reads only the published copy, so other writers need not wait for it.
        pipeline.warehouse(context).release()
        return home.path / f"{context.asset_key.path[-1]}.model"

    @scorer_asset("context_scorer", "The encoder, taught by the dictionary", ["fuzzy_dictionary", "news"])
    def context_scorer(context: AssetExecutionContext) -> MaterializeResult:
        from polarity_assets.steps.training import fit_context_scorer

        output = output_of(context)
        return _saved(output, fit_context_scorer(home, output))

    wants_vectors = settings.vectors == "auto" and settings.features in ("wem", "fwem")
    uses = {
        "glove_vectors": wants_vectors or settings.vectors == "home",
        "fuzzy_dictionary": settings.dictionary == "home",
    }

    @scorer_asset("headline_scorer", "The supervised headline scorer", [name for name in uses if uses[name]])
    def headline_scorer(context: AssetExecutionContext) -> MaterializeResult:
        from polarity_assets.steps.training import train_scorer

        if not (labelled := read_settings(home.settings_file).scorer.labelled_file):
            raise PolarityError("polarity.toml no longer names a scorer.labelled_file. Name one, or reload.")
        output = output_of(context)
        return _saved(output, train_scorer(home, str(home.path / Path(labelled).expanduser()), output, {}))

    # "Materialize all" takes every asset, so a home has only the scorers that it has asked for.
    if settings.context_scorer:
        yield context_scorer
    if settings.labelled_file:
        yield headline_scorer


def _saved(output: Path, summary: Any) -> MaterializeResult:
    return MaterializeResult(metadata={"path": MetadataValue.path(output), **asdict(summary)})
