"""Fuzzy linguistic 2-tuples and their hierarchies."""
