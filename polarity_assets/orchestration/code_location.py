"""What workspace.yaml loads: the home in POLARITY_HOME or the current folder, or else the demo's."""

import os
import warnings
from pathlib import Path

from dagster import BetaWarning

from polarity_assets.home import HOME_VARIABLE, Home
from polarity_assets.orchestration.definitions import home_definitions
from polarity_assets.pipeline.demo import DEMO_FOLDER, demo_home


def _home() -> Home:
    if named := os.environ.get(HOME_VARIABLE):
        return Home.open(named)
    return Home.open(".") if Home(Path()).exists() else demo_home(DEMO_FOLDER)


warnings.filterwarnings("ignore", "Parameter `backfill_policy`", BetaWarning)
defs = home_definitions(_home())
