"""The polarity command, one module per subcommand."""
