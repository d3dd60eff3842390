"""The [sources] table of polarity.toml."""

from polarity_assets.settings.section import Section


class SourcesSettings(Section):
    """The sources settings."""
