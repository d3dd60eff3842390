"""An event study as a chart of characters, with a line for each day."""

from collections.abc import Mapping
from typing import Any

_WIDTH = 41


def chart_column(study: Mapping[str, list[Any]]) -> list[str]:
    """`o` is the cumulative return, dashes are its interval, and `|` is zero. All rows share one scale."""
    rows = list(zip(study["cumulative"], study["low"], study["high"], strict=True))
    figures = [0, *(figure for row in rows for figure in row if figure is not None)]
    lowest, span = min(figures), max(figures) - min(figures) or 1

    def place(figure: float) -> int:
        return round((figure - lowest) / span * (_WIDTH - 1))

    lines = []
    for cumulative, low, high in rows:
        line = [" "] * _WIDTH
        if low is not None:
            line[place(low) : place(high) + 1] = "-" * (place(high) + 1 - place(low))
        line[place(0)] = "|"
        if cumulative is not None:
            line[place(cumulative)] = "o"
        lines.append("".join(line))
    return lines


def readable(study: Mapping[str, list[Any]]) -> dict[str, list[Any]]:
    """Returns in percent, and the chart beside them."""
    percents = {
        name: [
            None if figure is None else f"{figure:+z.2%}".rjust(max(len(name), 8)) for figure in study[name]
        ]
        for name in ("abnormal_return", "cumulative", "low", "high")
    }
    return {**study, **percents, "cumulative (o), its 95% interval and zero": chart_column(study)}
