"""Cleaning text and turning it into terms."""
