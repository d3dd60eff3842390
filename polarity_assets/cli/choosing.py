"""Which home a command that can do without one uses."""

from pathlib import Path

import click
from click.core import ParameterSource

from polarity_assets.api.scorers import chosen_dictionary, is_built
from polarity_assets.home_folder import HomeFolder

__all__ = ["chosen_dictionary", "chosen_home", "is_built"]


def chosen_home(path: Path) -> HomeFolder | None:
    """None if the current folder is not a home. One that the user named has to exist."""
    is_named = click.get_current_context().get_parameter_source("home_path") != ParameterSource.DEFAULT
    return HomeFolder.open(path) if is_named or HomeFolder(path).exists() else None
