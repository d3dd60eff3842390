"""The [reaction] table of polarity.toml."""

from typing import Annotated

from pydantic import Field

from polarity_assets.settings.section import Section


class ReactionSettings(Section):
    """The default method, which learns from abnormal price moves."""

    prior: str = Field(
        "starter",
        min_length=1,
        description='What is believed before any news: "starter", "none", or a file of terms and scores, '
        "relative to the home. The starter is used only for months after its own news.",
    )
    prior_weight: int = Field(40_000, ge=1, description="How many news items the prior is worth.")
    pin: dict[str, Annotated[float, Field(ge=-1, le=1)]] = Field(
        {}, description='Terms whose polarity you set, from -1 to 1: {"going concern" = -0.9}.'
    )
    ignore: list[str] = Field([], description="Terms to keep out of the dictionary, with their phrases.")
    cap: float = Field(
        10.0, gt=0, le=100, description="The most that one move counts, in daily volatilities."
    )
    min_stocks: int = Field(
        4,
        ge=1,
        le=50,
        description="Stocks whose news must use a term before it has evidence of its own. "
        "Never more than half of your stocks are asked for.",
    )
