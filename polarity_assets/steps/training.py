"""Trains the headline scorer from a labelled file, for the command and for the asset."""

from pathlib import Path
from typing import Any

from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.output_file import output_path
from polarity_assets.progress import log
from polarity_assets.scoring.supervised.estimator import HeadlineScorer
from polarity_assets.scoring.supervised.model import Summary
from polarity_assets.scoring.supervised.model_file import is_model_file
from polarity_assets.settings.file import read_settings
from polarity_assets.settings.scorer import ScorerSettings, settle_choice
from polarity_assets.sources.files.labelled import read_labelled

_KEYWORDS = ("auto", "none", "home", "starter")
_USED_BY = {"vectors": ("blend", "wem", "fwem"), "encoder": ("blend",), "dictionary": ("blend",)}


def train_scorer(home: HomeFolder | None, labelled_file: str, output: Path, flags: dict[str, str]) -> Summary:
    """`flags` overrule the home's [scorer] settings."""
    target = output_path(output)
    if target.exists() and target.stat().st_size and not is_model_file(target):
        raise PolarityError(f"{target} is not a model, so it was not replaced. Name another file.")
    scorer = _scorer(home, flags)
    labelled = read_labelled(labelled_file)
    if labelled.left_out:
        log.warning(f"Left out {labelled.left_out:,} row(s) with no text or no label.")
    scorer.fit(list(zip(labelled.texts, labelled.companies, strict=True)), labelled.scores)
    scorer.save(target)
    return scorer.summary_


def _scorer(home: HomeFolder | None, flags: dict[str, str]) -> HeadlineScorer:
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
    return HeadlineScorer(**chosen)


def _settings(home: HomeFolder | None) -> dict[str, Any]:
    """The home's [scorer] table, with the names of its files and folders made into full paths."""
    settings = read_settings(home.settings_file).scorer if home else ScorerSettings()
    chosen = settings.model_dump(exclude={"labelled_file"})
    for name in _USED_BY:
        if home and chosen[name] not in _KEYWORDS:
            path = home.path / Path(chosen[name]).expanduser()
            chosen[name] = str(path) if path.exists() else chosen[name]
    return chosen
