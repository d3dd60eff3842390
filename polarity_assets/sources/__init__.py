"""Files, feeds and price services: the only code that touches the network."""
