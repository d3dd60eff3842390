"""Stocks' prices, and the news that came with their largest moves (Figure 7)."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

from polarity_assets.errors import PolarityError
from polarity_assets.methods.method import AsOf
from polarity_assets.queries.snippets import HEADLINE_CHARACTERS, snippet
from polarity_assets.report.columns import page_link
from polarity_assets.report.history import months_before
from polarity_assets.report.limits import LIMITS
from polarity_assets.warehouse.sql import single_value, stage_model
from polarity_assets.warehouse.stored_spellings import stored_ticker

# Closes are kept to within 0.2%, which is finer than a chart can show.
_PRICE_STEP = 0.004
_BEFORE_FIRST_NEWS = timedelta(days=14)


def price_data(as_of: AsOf, asked: Sequence[str]) -> dict[str, Any]:
    """Of the stocks in `asked`, and of as many others as fit."""
    tickers = [stored_ticker(as_of.con, ticker) for ticker in asked]
    first_news = single_value(as_of.con.execute("SELECT min(published_on) FROM news")) or as_of.cutoff
    earliest = date.fromisoformat(f"{months_before(as_of.month, LIMITS.price_months - 1)}-01")
    first_day = max(earliest, first_news - _BEFORE_FIRST_NEWS)
    parameters = LIMITS._asdict() | {"first_day": first_day, "asked": tickers, "price_step": _PRICE_STEP}
    stage_model(as_of.con, "report/charted_stocks", "charted_stocks", cutoff=as_of.cutoff, **parameters)
    stocks = as_of.query("report/price_series", **parameters).to_pydict()
    if missing := [ticker for ticker in tickers if ticker not in stocks["ticker"]]:
        raise PolarityError(
            f"{', '.join(missing)} cannot be charted: that takes news, and prices from {first_day} to "
            f"{as_of.cutoff}. `polarity status` shows what is stored."
        )
    moves = as_of.query("report/threshold_moves", **parameters).to_pydict()
    moves["headline"] = [snippet(text, "", HEADLINE_CHARACTERS)[0] for text in moves["headline"]]
    moves["link"] = list(map(page_link, moves["link"]))
    moves["move"] = [round(100 * move, 1) for move in moves["move"]]
    return {"stocks": stocks, "moves": moves, "price_step": _PRICE_STEP}
