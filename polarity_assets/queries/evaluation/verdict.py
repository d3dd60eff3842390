"""Says in words what the figures allow one to conclude."""

from polarity_assets.queries.evaluation.folds import FEWEST_TO_LEARN_FROM, Fold
from polarity_assets.queries.evaluation.quality import ALL, NEXT_DAYS, REACTION, Quality

# With fewer, even a correlation of 0.1 could not be told from none.
_FEWEST_ITEMS, _FEWEST_DAYS = 400, 15
_WEAK_BELOW = 0.1


def verdict(folds: list[Fold], rows: list[Quality]) -> list[str]:
    if not folds:
        return [
            f"The corpus is too small to evaluate. That takes {FEWEST_TO_LEARN_FROM} news items with prices, "
            "and more in a later month. Add news, or hold out some days with `polarity build --until`."
        ]
    totals = {(row.scorer, row.measure): row for row in rows if row.period == ALL}
    reaction = totals["dictionary", REACTION]
    sentences = [
        f"Tested on {reaction.items:,} news items, from {folds[0].first_day} to the end of "
        f"{folds[-1].last_month}. Each was scored by a dictionary that was learned before it.",
        _strength(reaction),
    ]
    if starter := totals.get(("starter", REACTION)):
        sentences += _against_starter(reaction, starter)
    return [*sentences, _not_a_forecast(totals["dictionary", NEXT_DAYS])]


def _strength(reaction: Quality) -> str:
    advice = "Add more news about events at the companies: commentary seldom moves a price."
    if reaction.items < _FEWEST_ITEMS or reaction.days < _FEWEST_DAYS:
        return (
            f"The corpus is too small for these figures to mean much: that takes {_FEWEST_ITEMS} held-out "
            f"items over {_FEWEST_DAYS} trading days. Add more news, with its prices."
        )
    if reaction.correlation is None or (reaction.low or 0) <= 0:
        return f"The corpus is too weak: the scores explain price reactions no better than chance. {advice}"
    if reaction.correlation < _WEAK_BELOW:
        return f"The corpus is weak: the scores go with price reactions, but only faintly. {advice}"
    return f"The scores explain part of the price reaction: the correlation is {_figure(reaction)}."


def _against_starter(own: Quality, starter: Quality) -> list[str]:
    if starter.high is None or (own.correlation or 0) > starter.high:
        return []
    return [f"Your news has added nothing measurable: the starter alone reaches {_figure(starter)}."]


def _not_a_forecast(next_days: Quality) -> str:
    sentence = "Explaining a reaction is not predicting a return, and some news merely reports the move."
    if next_days.correlation is None:
        return sentence
    return f"{sentence} With the two sessions that follow, the correlation is {_figure(next_days)}."


def _figure(row: Quality) -> str:
    return f"{row.correlation:z.3f} (95% interval {row.low:z.3f} to {row.high:z.3f})"
