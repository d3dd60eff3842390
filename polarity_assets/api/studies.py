"""A home's event studies, for a term or for bands of the signal."""

import json
from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection

from polarity_assets.api.periods import first_day, last_day
from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.orchestration.on_demand import build_signal
from polarity_assets.progress import log
from polarity_assets.queries.entries import term_key
from polarity_assets.queries.study import Study
from polarity_assets.queries.study.events import Selection, study_events
from polarity_assets.warehouse.connections import reading
from polarity_assets.warehouse.last_build import require_last_build
from polarity_assets.warehouse.sql import stage_model
from polarity_assets.warehouse.stored_spellings import StoredSpellings
from polarity_assets.warehouse.user_columns import column_named, user_columns

_EDGES = (-0.4, -0.1, 0.1, 0.4)
# None starts with a minus, which a spreadsheet would take for a formula.
BANDS = [f"below {_EDGES[0]}", *(f"from {a} to {b}" for a, b in pairwise(_EDGES)), f"above {_EDGES[-1]}"]


class Choice(NamedTuple):
    """Which events to study, as the user gave it. Both ends of the period are included."""

    since: str | date | None = None
    until: str | date | None = None
    stocks: str | Sequence[str] = ()
    """Each may hold several tickers, with commas between them."""
    sector: str | None = None


def event_study(home: HomeFolder, term: str | None, by: str | None, choice: Choice) -> dict[str, list[Any]]:
    """The columns of `polarity study`. By score, `band` comes first, and a term narrows the sessions."""
    if by not in (None, "score") or not (term or by):
        raise PolarityError("Name a term to study, or study by score.")
    with reading(home) as con:
        selection = Selection(first_day(choice.since), last_day(choice.until), _stocks(con, choice))
        key = term and term_key(home, con, require_last_build(con).month, term)
        if not by:
            stage_model(con, "study/term_events", "events", terms=json.dumps([key]), dated_delay=0)
            return _studied(con, selection, term)[0]._asdict()
    build_signal(home)
    with reading(home) as con:
        stage_model(con, "study/score_events", "events", edges=json.dumps(_EDGES))
        if key:
            stage_model(con, "study/term_events", "holders", terms=json.dumps([key]), dated_delay=1)
            con.execute("DELETE FROM events WHERE (ticker, day) NOT IN (SELECT ticker, day FROM holders)")
        studies = _studied(con, selection, term)
    rows = [(BANDS[band], *row) for band, study in studies.items() for row in zip(*study, strict=True)]
    return dict(zip(("band", *Study._fields), map(list, zip(*rows, strict=True)), strict=True))


def _studied(con: DuckDBPyConnection, selection: Selection, term: str | None) -> dict[int, Study]:
    studies = study_events(con, selection)
    if studies.by_sample:
        if studies.dated_share >= 0.005:
            log.info(
                f"{studies.dated_share:.0%} of these events have a date and no time, "
                "so their move may fall on day 0 or on day 1."
            )
        return studies.by_sample
    news = f"news that holds {term!r}" if term else "scored news"
    if not con.execute("FROM events LIMIT 1").fetchall():
        raise PolarityError(f"This home has no {news}. `polarity terms` lists the dictionary's terms.")
    if selection == Selection():
        raise PolarityError(f"No {news} has prices around it. `polarity status` shows what is missing.")
    raise PolarityError(f"No {news} has prices around it in that period and those stocks. Widen the choice.")


def _stocks(con: DuckDBPyConnection, choice: Choice) -> list[str] | None:
    given = choice.stocks if isinstance(choice.stocks, str) else ",".join(choice.stocks)
    typed = [each.strip() for each in given.split(",") if each.strip()]
    named = list(map(StoredSpellings(con).ticker_for, typed)) if typed else []
    known = {ticker for (ticker,) in con.execute("SELECT ticker FROM listings").fetchall()}
    if unknown := [ticker for ticker in named if ticker not in known]:
        raise PolarityError(
            f"This home has no stock {', '.join(unknown)}. `polarity status` lists its stocks."
        )
    if choice.sector is None:
        return named or None
    return [ticker for ticker in _sector_stocks(con, choice.sector) if ticker in named or not named]


def _sector_stocks(con: DuckDBPyConnection, sector: str) -> list[str]:
    column = column_named("sector", [name for name, is_of_stocks in user_columns(con) if is_of_stocks])
    if column is None:
        raise PolarityError("No stock has a sector. Import stocks with a column `sector`, and build again.")
    stated = con.execute("SELECT ticker, extra[$1] FROM stocks WHERE extra[$1] != ''", [column]).fetchall()
    if stocks := [ticker for ticker, its in stated if its.casefold() == sector.strip().casefold()]:
        return stocks
    sectors = ", ".join(sorted({its for _, its in stated})[:30])
    raise PolarityError(f"No stock is in the sector {sector!r}. Choose among: {sectors}.")
