"""One named function for each asset, in a module for each stage."""
