"""Which dictionary a command uses: the home's, or the starter where there is none."""

from pathlib import Path

import click
from click.core import ParameterSource

from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.progress import log
from polarity_assets.scoring.dictionary import Dictionary


def chosen_home(path: Path) -> HomeFolder | None:
    """None if the current folder is not a home. One that the user named has to exist."""
    is_named = click.get_current_context().get_parameter_source("home_path") != ParameterSource.DEFAULT
    return HomeFolder.open(path) if is_named or HomeFolder(path).exists() else None


def is_built(home: HomeFolder | None) -> bool:
    return home is not None and home.published_file.exists()


def chosen_dictionary(home: HomeFolder | None, as_of: str | None) -> Dictionary:
    if home and is_built(home):
        from polarity_assets.orchestration.on_demand import reading_month
        from polarity_assets.scoring.stored import stored_terms

        with reading_month(home, as_of) as (con, month):
            return Dictionary(*stored_terms(con, month))
    reason = "this home has not been built yet" if home else "the current folder is not a home"
    if as_of:
        raise PolarityError(f"--as-of needs a built home, and {reason}. Name one with --home, or build it.")
    log.info(f"Using the starter dictionary, since {reason}.")
    return Dictionary.starter()
