"""polarity.toml: one module per table."""
