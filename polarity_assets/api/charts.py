"""Draws an event study."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from polarity_assets.errors import PolarityError
from polarity_assets.output_file import output_path, written_whole

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SUFFIXES = (".png", ".svg", ".pdf")
_BAND_COLOURS = ("#b2182b", "#ef8a62", "#777777", "#67a9cf", "#2166ac")


def plot_study(study: Any, title: str = "", ax: Axes | None = None) -> Axes:
    """Draws the cumulative abnormal return of a `Home.study`, with its interval, on matplotlib axes.

    >>> polarity.plot_study(home.study("recall"), "recall").figure.savefig("recall.png")
    """
    import numpy as np
    from matplotlib.ticker import PercentFormatter

    from polarity_assets.api.studies import BANDS

    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.figure(layout="constrained").add_subplot()
    day, events, cumulative, low, high = (
        np.array(study[name], float) for name in ("day", "events", "cumulative", "low", "high")
    )
    bands = np.array(study["band"] if "band" in study else [""] * len(day))
    for band in dict.fromkeys(bands):
        rows, colour = bands == band, _BAND_COLOURS[BANDS.index(band) if band else -1]
        label = ", ".join(filter(None, [band, f"n = {events[rows].max():,.0f}"]))
        ax.plot(day[rows], cumulative[rows], color=colour, marker=".", label=label)
        ax.fill_between(day[rows], low[rows], high[rows], color=colour, alpha=0.15, linewidth=0)
    ax.axhline(0, color="black", linewidth=0.6)
    ax.axvline(0, color="black", linewidth=0.6, linestyle=":")
    ax.set(xticks=np.unique(day), xlabel="sessions from the news")
    ax.set_ylabel("cumulative abnormal return, with 95% interval")
    ax.set_title(title, parse_math=False)
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.legend(frameon=False, fontsize="small")
    return ax


def chart_path(path: Path) -> Path:
    if path.suffix.lower() not in _SUFFIXES:
        raise PolarityError(f"{path} is not the name of a picture. End it with {', '.join(_SUFFIXES)}.")
    return output_path(path)


def save_study(study: Any, title: str, path: Path) -> None:
    """Without pyplot, which would look for a screen."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 4.5), dpi=150, layout="constrained")
    plot_study(study, title, figure.add_subplot())
    with written_whole(path) as partial:
        figure.savefig(partial)
