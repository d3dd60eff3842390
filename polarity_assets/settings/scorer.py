"""The [scorer] table of polarity.toml."""

from polarity_assets.settings.section import Section


class ScorerSettings(Section):
    """The scorer settings."""
