"""Writes a dictionary for other programs."""
