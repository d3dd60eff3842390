"""Fuzzy linguistic 2-tuples and their hierarchies."""

from polarity_assets.fuzzy.aggregation import mean, ordered_weighted_mean, weighted_mean
from polarity_assets.fuzzy.hierarchy import POLARITY, SUPPORT, Hierarchy
from polarity_assets.fuzzy.two_tuple import TermSet, TwoTuple

__all__ = [
    "POLARITY",
    "SUPPORT",
    "Hierarchy",
    "TermSet",
    "TwoTuple",
    "mean",
    "ordered_weighted_mean",
    "weighted_mean",
]
