"""Trains the headline scorer from a labelled file or from a home, for the command and for the assets."""

from pathlib import Path
from typing import Any

from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.methods.method import AsOf
from polarity_assets.output_file import output_path
from polarity_assets.progress import log
from polarity_assets.scoring.supervised.encoder import has_encoder_extra, require_encoder_extra
from polarity_assets.scoring.supervised.estimator import HeadlineScorer
from polarity_assets.scoring.supervised.model import Summary
from polarity_assets.scoring.supervised.model_file import is_model_file
from polarity_assets.scoring.supervised.teaching import MOST_PASSAGES
from polarity_assets.settings.file import read_settings
from polarity_assets.settings.scorer import ScorerSettings, settle_choice
from polarity_assets.sources.files.labelled import read_labelled
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.warehouse.connections import reading
from polarity_assets.warehouse.last_build import require_last_build

_KEYWORDS = ("auto", "none", "home", "starter")
_USED_BY = {
    "vectors": ("blend", "wem", "fwem"),
    "encoder": ("blend",),
    "dictionary": ("blend",),
    "start": ("blend",),
}


def train_scorer(
    home: HomeFolder | None,
    labelled_file: str,
    output: Path,
    flags: dict[str, str],
    options: ReadOptions | None = None,
) -> Summary:
    """`flags` overrule the home's [scorer] settings."""
    target = _replaceable(output)
    chosen = _choices(home, flags)
    labelled = read_labelled(labelled_file, options)
    if labelled.left_out:
        log.warning(f"Left out {labelled.left_out:,} row(s) with no text or no label.")
    is_taught_here = home and chosen["dictionary"] == home.path and chosen["features"] == "blend"
    if home and is_taught_here and chosen["start"] == chosen["encoder"] == "auto" and has_encoder_extra():
        chosen["start"] = HeadlineScorer(dictionary=home.path).fit(_teaching_news(home)).model_
    scorer = HeadlineScorer(**chosen)
    scorer.fit(list(zip(labelled.texts, labelled.companies, strict=True)), labelled.scores)
    scorer.save(target)
    return scorer.summary_


def fit_context_scorer(home: HomeFolder, output: Path, flags: dict[str, str] | None = None) -> Summary:
    """The home's dictionary teaches on the home's news. Reads only the published copy."""
    target = _replaceable(output)
    require_encoder_extra("Training with no labels")
    chosen: dict[str, Any] = {"dictionary": "home", **(flags or {})}
    if chosen["dictionary"] == "home":
        chosen["dictionary"] = home.path
    scorer = HeadlineScorer(**chosen).fit(_teaching_news(home))
    scorer.save(target)
    return scorer.summary_


def _teaching_news(home: HomeFolder) -> list[tuple[str, str]]:
    with reading(home) as con:
        build = require_last_build(con)
        news = AsOf(con, build.month, build.until).query("scoring/teaching_news", most_items=MOST_PASSAGES)
    return list(zip(news["text"].to_pylist(), news["company"].to_pylist(), strict=True))


def _replaceable(output: Path) -> Path:
    target = output_path(output)
    if target.exists() and target.stat().st_size and not is_model_file(target):
        raise PolarityError(f"{target} is not a model, so it was not replaced. Name another file.")
    return target


def _choices(home: HomeFolder | None, flags: dict[str, str]) -> dict[str, Any]:
    """The parameters of a HeadlineScorer."""
    chosen = _settings(home)
    if "features" in flags:
        chosen["kernel"] = "auto"
    chosen |= flags

    features, _ = settle_choice(chosen["features"], chosen["kernel"])
    for name, users in _USED_BY.items():
        if name in flags and features not in users and flags[name] != "none":
            raise PolarityError(f"The features {features!r} do not use --{name}. Leave it out.")
    if chosen["vectors"] == "auto" and features in ("wem", "fwem") and home and home.published_file.exists():
        chosen["vectors"] = "home"
    for name in ("vectors", "dictionary"):
        if chosen[name] == "home":
            if home is None:
                raise PolarityError("The current folder is not a home. Name a built one with --home.")
            chosen[name] = home.path
    return chosen | {"features": features}


def _settings(home: HomeFolder | None) -> dict[str, Any]:
    """The home's [scorer] table, with the names of its files and folders made into full paths."""
    settings = read_settings(home.settings_file).scorer if home else ScorerSettings()
    chosen = settings.model_dump(exclude={"labelled_file", "context_scorer"})
    for name in _USED_BY:
        if home and chosen[name] not in _KEYWORDS:
            path = home.path / Path(chosen[name]).expanduser()
            chosen[name] = str(path) if path.exists() else chosen[name]
    return chosen
