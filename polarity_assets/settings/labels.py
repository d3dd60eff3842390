"""The [labels] table of polarity.toml."""

from typing import Literal

from pydantic import Field

from polarity_assets.settings.section import Section


class LabelSettings(Section):
    """The levels of the linguistic hierarchies that the dictionary is labelled in."""

    polarity: Literal[5, 9] = Field(9, description="Number of polarity labels: 5 or 9.")
    support: Literal[3, 5] = Field(5, description="Number of support labels: 3 or 5.")
