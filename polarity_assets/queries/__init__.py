"""Answers from a built home, which change nothing in it."""
