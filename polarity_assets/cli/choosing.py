"""Finds the home for a command that can also work without one."""

from pathlib import Path

import click
from click.core import ParameterSource

from polarity_assets.home_folder import HomeFolder


def chosen_home(path: Path) -> HomeFolder | None:
    """None if the current folder is not a home. One that the user named has to exist."""
    is_named = click.get_current_context().get_parameter_source("home_path") != ParameterSource.DEFAULT
    return HomeFolder.open(path) if is_named or HomeFolder(path).exists() else None
