"""Linguistic hierarchies: term sets over one domain, each with a new label between every two of the last."""

from itertools import pairwise

from polarity_assets.fuzzy.two_tuple import TermSet, TwoTuple


class Hierarchy:
    """Levels of n, 2n - 1, ... labels."""

    def __init__(self, low: float, high: float, *levels: tuple[str, ...]) -> None:
        if any(len(finer) != 2 * len(coarser) - 1 for coarser, finer in pairwise(levels)):
            raise ValueError("A level that follows one of n labels must have 2n - 1.")
        self._levels = {len(labels): TermSet(labels, low, high) for labels in levels}

    def level(self, size: int) -> TermSet:
        """The term set with this many labels."""
        if size not in self._levels:
            raise ValueError(f"No level has {size} labels. Choose from {list(self._levels)}.")
        return self._levels[size]

    def move(self, two_tuple: TwoTuple, size: int) -> TwoTuple:
        """The same value at another level: Δ(β g' / g). The ratio is a power of two, so no bit is lost."""
        if two_tuple.terms not in self._levels.values():
            raise ValueError(f"{two_tuple} is not in this hierarchy.")
        target = self.level(size)
        return target.delta(two_tuple.beta * (target.top / two_tuple.terms.top))


POLARITY = Hierarchy(
    -1.0,
    1.0,
    ("strong negative", "medium negative", "neutral", "medium positive", "strong positive"),
    (
        "very strong negative",
        "strong negative",
        "medium negative",
        "slight negative",
        "neutral",
        "slight positive",
        "medium positive",
        "strong positive",
        "very strong positive",
    ),
)

SUPPORT = Hierarchy(
    0.0, 1.0, ("weak", "medium", "strong"), ("very weak", "weak", "medium", "strong", "very strong")
)
