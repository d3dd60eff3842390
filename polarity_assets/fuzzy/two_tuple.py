"""The 2-tuple linguistic model of Herrera and Martínez (2000).

A term set has labels s_0 ... s_g, evenly spread over a domain such as [-1, 1]. A position β in [0, g] is
written without loss as the nearest label and a translation α in [-0.5, 0.5): Δ(β) = (s_i, β - i).
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import total_ordering
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray


@dataclass(frozen=True)
class TermSet:
    """Ordered labels with triangular membership functions, whose peaks run from `low` to `high`."""

    labels: tuple[str, ...]
    low: float
    high: float

    def __post_init__(self) -> None:
        if len(self.labels) < 3 or len(self.labels) % 2 == 0 or len(set(self.labels)) < len(self.labels):
            raise ValueError(f"A term set needs an odd number of distinct labels, 3 or more: {self.labels}.")
        if not self.low < self.high:
            raise ValueError(f"The domain [{self.low}, {self.high}] is empty.")

    @property
    def top(self) -> int:
        """g, the index of the last label."""
        return len(self.labels) - 1

    def delta(self, beta: float) -> TwoTuple:
        """Δ: the 2-tuple at position β in [0, g]."""
        _require_within(beta, 0, self.top)
        index, translation = _nearest_label(float(beta))
        return TwoTuple(self, int(index), translation)

    def from_value(self, value: float) -> TwoTuple:
        """The 2-tuple of a value in the domain."""
        return self.delta(self._position(value))

    def from_label(self, label: str, translation: float = 0.0) -> TwoTuple:
        if label not in self.labels:
            raise ValueError(f"{label!r} is not one of the labels {self.labels}.")
        return TwoTuple(self, self.labels.index(label), translation)

    def label_values(self, values: ArrayLike) -> tuple[NDArray[Any], NDArray[Any]]:
        """`from_value` for many values at once: their labels, as an array of str, and their translations."""
        import numpy as np

        values = np.asarray(values, dtype=np.float64)
        if values.size:
            _require_within(values.min(), self.low, self.high)
            _require_within(values.max(), self.low, self.high)
        indices, translations = _nearest_label(self._scaled(values))
        return np.array(self.labels, dtype=object)[indices.astype(np.intp)], translations

    def memberships(self, value: float) -> dict[str, float]:
        """How far a value belongs to each label: 1 at the label's peak, falling to 0 at its neighbours'."""
        beta = self._position(value)
        return {label: max(0.0, 1 - abs(beta - index)) for index, label in enumerate(self.labels)}

    def _position(self, value: float) -> float:
        _require_within(value, self.low, self.high)
        return self._scaled(float(value))

    def _scaled(self, values: Any) -> Any:
        return (values - self.low) / (self.high - self.low) * self.top


@total_ordering
@dataclass(frozen=True, repr=False)
class TwoTuple:
    """A label and a symbolic translation. Tuples of one term set compare by label, then by translation."""

    terms: TermSet
    index: int
    translation: float

    def __post_init__(self) -> None:
        if not -0.5 <= self.translation < 0.5:
            raise ValueError(f"The translation {self.translation} is outside [-0.5, 0.5).")
        _require_within(self.beta, 0, self.terms.top)

    @property
    def label(self) -> str:
        return self.terms.labels[self.index]

    @property
    def beta(self) -> float:
        """Δ⁻¹: the position in [0, g]."""
        return self.index + self.translation

    @property
    def value(self) -> float:
        """The value in the term set's domain."""
        return self.terms.low + self.beta / self.terms.top * (self.terms.high - self.terms.low)

    def __neg__(self) -> TwoTuple:
        """Neg(s, α) = Δ(g - Δ⁻¹(s, α))."""
        return self.terms.delta(self.terms.top - self.beta)

    def __lt__(self, other: TwoTuple) -> bool:
        if not isinstance(other, TwoTuple):
            return NotImplemented
        shared_terms(self, other)
        return (self.index, self.translation) < (other.index, other.translation)

    def __repr__(self) -> str:
        return f"({self.label}, {self.translation:+g})"


def shared_terms(*tuples: TwoTuple) -> TermSet:
    """The one term set that the operands of a comparison or an aggregation must be in."""
    if not tuples:
        raise ValueError("At least one 2-tuple is needed.")
    if any(each.terms != tuples[0].terms for each in tuples):
        raise ValueError("The 2-tuples are in different term sets. Move them to one level first.")
    return tuples[0].terms


def _nearest_label(beta: Any) -> tuple[Any, Any]:
    """Index and translation, of a float or an array. round() would send halves to the even label."""
    index = beta // 1 + (beta % 1 >= 0.5)
    return index, beta - index


def _require_within(value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise ValueError(f"{value} is outside [{low}, {high}].")
