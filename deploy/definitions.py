"""What the container's code server loads. Merge your own definitions in here."""

import os

from polarity_assets.orchestration import polarity_definitions

defs = polarity_definitions(os.environ["POLARITY_HOME"])
