"""What workspace.yaml loads: the home in POLARITY_HOME or the current folder, or else the demo's."""

import os
import warnings
from pathlib import Path

from dagster import BetaWarning

from polarity_assets.home_folder import HOME_VARIABLE, HomeFolder
from polarity_assets.ingest.demo import DEMO_FOLDER, demo_home
from polarity_assets.orchestration.definitions import home_definitions


def _home() -> HomeFolder:
    if named := os.environ.get(HOME_VARIABLE):
        return HomeFolder.open(named)
    return HomeFolder.open(".") if HomeFolder(Path()).exists() else demo_home(DEMO_FOLDER)


warnings.filterwarnings("ignore", "Parameter `backfill_policy`", BetaWarning)
defs = home_definitions(_home())
