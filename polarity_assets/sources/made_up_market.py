"""A seeded, made-up market, in which each kind of event moves prices by a known amount.

The effects below only generate prices. No method ever reads them: it has to find them again.
"""

from dataclasses import dataclass
from datetime import date

import numpy as np
import pyarrow as pa

from polarity_assets.sources.exchanges import UNITED_STATES
from polarity_assets.sources.records import NEWS_SCHEMA, PRICES_SCHEMA, STOCKS_SCHEMA

# The planted word, the move that its news causes, and headlines that use it.
EVENTS: dict[str, tuple[float, tuple[str, ...]]] = {
    "beat": (0.05, ("{} beats estimates in {quarter} quarter", "{} {unit} unit beats estimates")),
    "approval": (0.08, ("{} gets approval for {product}", "Regulator grants {} approval in {place}")),
    "upgrade": (0.035, ("Broker upgrades {} after {unit} review", "Analyst upgrades {} stock")),
    "buyback": (0.025, ("{} starts share buyback", "{} board backs buyback in {quarter} quarter")),
    "win": (0.03, ("{} wins {product} contract in {place}", "{} wins {unit} order")),
    "miss": (-0.05, ("{} misses estimates in {quarter} quarter", "{} {unit} unit misses estimates")),
    "recall": (-0.06, ("{} recalls {product} in {place}", "{} widens {product} recall")),
    "probe": (-0.04, ("Regulator opens probe into {}", "{} {unit} unit faces probe in {place}")),
    "downgrade": (-0.035, ("Broker downgrades {} after {unit} review", "Analyst downgrades {} stock")),
    "fraud": (-0.1, ("{} finds fraud at {unit} unit", "Auditor reports fraud at {} in {place}")),
    "meeting": (0, ("{} holds annual meeting in {place}", "{} board sets date of shareholder meeting")),
    "appoint": (0, ("{} appoints head of {unit} unit", "{} appoints auditor after review")),
    "present": (0, ("{} to present {product} at trade fair", "{} presents {unit} plans to analysts")),
    "schedule": (0, ("{} schedules {quarter} quarter report", "{} schedules call with brokers")),
    "office": (0, ("{} opens office in {place}", "{} moves {unit} office to {place}")),
}
_FILLERS = {
    "quarter": ("first", "second", "third", "fourth"),
    "unit": ("retail", "software", "logistics", "energy", "research", "export"),
    "product": ("battery", "pump", "sensor", "engine", "tablet", "turbine", "scanner"),
    "place": ("Canada", "Brazil", "Spain", "Japan", "India", "Norway"),
}
_LEADS = (
    "The company commented on {day}.",
    "It was announced in a statement on {day}.",
    "The news appeared in a filing on {day}.",
)
_NAME_STARTS = ("Vel", "Quor", "Zan", "Brix", "Olm", "Tarn", "Yev", "Kolb", "Nurr", "Fask")
_NAME_ENDS = ("adyne", "otrex", "umbia", "ivex", "ogen", "antis", "orra", "ufact", "ezia", "ymar")
_DAILY_NOISE = 0.009
_NEWS_A_DAY = 0.35


@dataclass(frozen=True)
class MadeUpMarket:
    stocks: pa.Table
    prices: pa.Table
    news: pa.Table


def made_up_market(
    stock_count: int = 30, start: date = date(2023, 1, 1), end: date = date(2023, 12, 31), seed: int = 7
) -> MadeUpMarket:
    """Up to 100 companies that do not exist, on the New York calendar."""
    import exchange_calendars

    random = np.random.default_rng(seed)
    days = list(exchange_calendars.get_calendar(UNITED_STATES, start=start, end=end).sessions.date)
    names = [_NAME_STARTS[n % 10] + _NAME_ENDS[(n + n // 10) % 10] for n in range(stock_count)]
    tickers = [f"MADE-{name.upper()}" for name in names]
    returns = random.normal(0, _DAILY_NOISE, (stock_count, len(days) + 1))
    returns += random.normal(0.0003, _DAILY_NOISE, len(days) + 1)

    kinds = list(EVENTS.values())
    odds = np.array([1.0 if effect else 6.0 for effect, _ in kinds])
    news = []
    for stock, day in np.argwhere(random.random((stock_count, len(days))) < _NEWS_A_DAY):
        effect, headlines = kinds[random.choice(len(kinds), p=odds / odds.sum())]
        # A date alone does not say whether the news came before the close, so both days move.
        returns[stock, day : day + 2] += effect * np.array([0.3, 0.7])
        fillers = {name: random.choice(words) for name, words in _FILLERS.items()}
        news.append(
            {
                "ticker": tickers[stock],
                "published_on": days[day],
                "title": random.choice(headlines).format(names[stock], **fillers),
                "body": random.choice(_LEADS).format(day=f"{days[day]:%A}"),
                "source": "made up",
            }
        )

    closes = (100 * np.exp(np.cumsum(returns[:, :-1], axis=1))).round(4).ravel()
    prices = {"ticker": np.repeat(tickers, len(days)), "date": days * stock_count, "close": closes}
    stocks = [{"ticker": t, "name": name, "aliases": []} for t, name in zip(tickers, names, strict=True)]
    return MadeUpMarket(
        stocks=pa.Table.from_pylist(stocks, STOCKS_SCHEMA),
        prices=pa.table(prices | {"adj_close": closes}, PRICES_SCHEMA),
        # News of the first or last day would lack a close on one side.
        news=pa.Table.from_pylist([n for n in news if days[0] < n["published_on"] < days[-1]], NEWS_SCHEMA),
    )
