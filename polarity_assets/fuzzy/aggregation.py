"""Aggregation of 2-tuples: a numeric operator between Δ⁻¹ and Δ, so that nothing is rounded away."""

from collections.abc import Sequence
from math import fsum, inf

from polarity_assets.fuzzy.two_tuple import TwoTuple, shared_terms


def mean(tuples: Sequence[TwoTuple]) -> TwoTuple:
    """Δ(Σ β / n)."""
    return weighted_mean(tuples, [1.0] * len(tuples))


def weighted_mean(tuples: Sequence[TwoTuple], weights: Sequence[float | TwoTuple]) -> TwoTuple:
    """Δ(Σ w β / Σ w). A weight that is itself a 2-tuple, such as a support, counts as its β."""
    terms = shared_terms(*tuples)
    numbers = [weight.beta if isinstance(weight, TwoTuple) else weight for weight in weights]
    if len(numbers) != len(tuples):
        raise ValueError(f"There are {len(tuples)} 2-tuples but {len(numbers)} weights.")
    if not all(0 <= number < inf for number in numbers) or not any(numbers):
        raise ValueError("Weights must be finite and not negative, and at least one must be positive.")
    betas = [each.beta for each in tuples]
    beta = fsum(number * beta for number, beta in zip(numbers, betas, strict=True)) / fsum(numbers)
    # Rounding must not carry a mean past its operands.
    return terms.delta(min(max(beta, min(betas)), max(betas)))


def ordered_weighted_mean(tuples: Sequence[TwoTuple], weights: Sequence[float]) -> TwoTuple:
    """Yager's OWA: the first weight goes to the largest 2-tuple, and the last to the smallest."""
    return weighted_mean(sorted(tuples, reverse=True), weights)
