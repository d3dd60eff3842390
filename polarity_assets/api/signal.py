"""A home's news as a series that a backtest can use."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from polarity_assets.api.scorers import STARTER, chosen_scorer, is_built
from polarity_assets.errors import PolarityError
from polarity_assets.fuzzy import POLARITY
from polarity_assets.home_folder import HomeFolder
from polarity_assets.orchestration.on_demand import build_signal
from polarity_assets.progress import log, progress_bar
from polarity_assets.scoring.dictionary import Dictionary
from polarity_assets.scoring.scored_rows import Scorer
from polarity_assets.scoring.signal.items import NamedScorer, ScorerOfMonth, scored_items
from polarity_assets.scoring.signal.series import Grouping, series
from polarity_assets.scoring.starter import starter_before
from polarity_assets.warehouse.connections import reading, writing
from polarity_assets.warehouse.sql import registered, single_value


def sentiment_series(
    home: HomeFolder,
    by: str | Sequence[str],
    as_of: str | None = None,
    dictionary: Dictionary | str | Path | None = None,
    model: str | Path | None = None,
) -> pa.Table:
    """The rows of `polarity score --by`."""
    with _stored_news(home) as con:
        grouping = Grouping.of(con, by)
    if as_of or dictionary is not None or model not in (None, STARTER):
        rows = _by_one_scorer(home, grouping, chosen_scorer(home, as_of, dictionary, model))
    elif model == STARTER:
        from polarity_assets.scoring.supervised.starter import starter_model_before

        rows = _by_starters(home, grouping, starter_model_before)
    elif is_built(home):
        rows = _from_assets(home, grouping)
    else:
        log.info("Using the starter dictionary of each item's time, since this home has not been built yet.")
        rows = _by_starters(home, grouping, starter_before)
    return rows.drop_columns("weight")


def _from_assets(home: HomeFolder, grouping: Grouping) -> pa.Table:
    build_signal(home)
    with reading(home) as con:
        _note_left_out(con, single_value(con.execute("SELECT count(*) FROM scored_news")))
        labels = single_value(con.execute("SELECT (settings ->> '$.labels.polarity')::INT FROM last_build"))
        return series(con, "scored_news", grouping, POLARITY.level(labels))


def _by_starters(home: HomeFolder, grouping: Grouping, before: Callable[[str], Scorer | None]) -> pa.Table:
    with _stored_news(home) as con:
        items = _score_now(con, lambda month: NamedScorer.of_starter(before(month)))
        if items is None:
            raise PolarityError(
                "No starter is older than this news. Run `polarity build` to learn dictionaries from the "
                "news itself, or name one with --dictionary."
            )
        _note_left_out(con, len(items))
        with registered(con, "scored_now", items):
            return series(con, "scored_now", grouping, POLARITY.level(9))


def _by_one_scorer(home: HomeFolder, grouping: Grouping, scorer: Scorer) -> pa.Table:
    seen, named = scorer.last_month or "", NamedScorer(scorer, scorer.last_month)
    with _stored_news(home) as con:
        # The last evening of the month that it saw belongs to the first session after that month.
        items = _score_now(con, lambda month: named if month >= seen else None)
        if items is not None:
            items = items.filter(pc.greater(pc.strftime(items["day"], "%Y-%m"), seen))
        if items is None or (seen and not items):
            raise PolarityError(
                f"This scorer has seen news and prices up to {seen}, and no later session has news. "
                "Name an earlier month, or none: each item is then scored by the dictionary of its time."
            )
        if seen:
            log.info(
                f"This scorer has seen news and prices up to {seen}, so the rows begin after that month."
            )
        else:
            log.warning("This scorer does not say what it has seen. In a backtest, use only later rows.")
            _note_left_out(con, len(items))
        with registered(con, "scored_now", items):
            return series(con, "scored_now", grouping, scorer.levels)


def _score_now(con: DuckDBPyConnection, scorer_of: ScorerOfMonth) -> pa.Table | None:
    """Rows like those of scored_news, which are not kept. None if no month has a scorer."""
    con.execute("CREATE OR REPLACE TEMP TABLE scope AS SELECT DISTINCT month, ticker FROM news")
    months = []
    with progress_bar("scoring", None, "items") as bar:
        for items in scored_items(con, scorer_of):
            months.append(items)
            bar.update(len(items))
    return pa.concat_tables(months) if months else None


@contextmanager
def _stored_news(home: HomeFolder) -> Iterator[DuckDBPyConnection]:
    """What the last build published. A home with no build has yet to settle its exchanges' sessions."""
    with reading(home) if is_built(home) else writing(home) as con:
        if not single_value(con.execute("SELECT count(*) FROM news")):
            raise PolarityError(
                "There is no news yet. Add some with `polarity import news` or `polarity harvest`."
            )
        if not is_built(home):
            from polarity_assets.steps.listings import refresh_listings

            refresh_listings(con)
        yield con


def _note_left_out(con: DuckDBPyConnection, scored: int) -> None:
    if left_out := single_value(con.execute("SELECT count(*) FROM news")) - scored:
        log.info(f"News items left out, as older than any dictionary or on no known exchange: {left_out:,}.")
