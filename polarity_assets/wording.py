"""Numbers and lists as they are written in sentences."""

from collections.abc import Sequence


def signed(number: float, decimals: int = 3) -> str:
    """With its sign, unless it rounds to zero."""
    return f"{number:+.{decimals}f}" if round(number, decimals) else f"{0:.{decimals}f}"


def percent(change: float) -> str:
    return f"{signed(100 * change, 1)}%"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def listed(names: Sequence[str]) -> str:
    """As in "a, b and c"."""
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
