"""The [reaction] table of polarity.toml."""

from polarity_assets.settings.section import Section


class ReactionSettings(Section):
    """The reaction settings."""
