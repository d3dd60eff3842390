"""A home, for Python programs and notebooks."""

import warnings
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Any, Literal, Protocol, Self, TypedDict, Unpack

import pandas as pd

from polarity_assets.api.evaluation import Sources, evaluation_rows
from polarity_assets.api.periods import checked_month, last_day
from polarity_assets.api.scorers import home_dictionary, is_built
from polarity_assets.api.signal import sentiment_series
from polarity_assets.api.studies import Choice, event_study
from polarity_assets.api.terms import strongest_terms
from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.ingest.creation import create_home
from polarity_assets.ingest.importing import import_files, import_table
from polarity_assets.ingest.summary import describe
from polarity_assets.lineage import term_lineage
from polarity_assets.orchestration.on_demand import build_if_stale, build_signal
from polarity_assets.progress import log, shown_messages
from polarity_assets.safe_text import terminal_text
from polarity_assets.scoring.dictionary import Dictionary
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.warehouse.connections import reading
from polarity_assets.warehouse.last_build import require_last_build
from polarity_assets.warehouse.sql import run_model, single_row

# A Dagster run ends an event loop of its own that it never used, and under a notebook's loop that warns.
warnings.filterwarnings("ignore", "coroutine 'BaseEventLoop.shutdown_asyncgens' was never", RuntimeWarning)


class ArrowStream(Protocol):
    """A table that speaks Arrow, as those of pyarrow, polars and DuckDB do."""

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any: ...


type Rows = pd.DataFrame | ArrowStream | str | Path
Method = Literal["reaction", "paper"]


class Reading(TypedDict, total=False):
    """The options of `polarity import`. `columns` maps a role to a column, as in {"close": "Last price"}."""

    ticker: str | None
    columns: Mapping[str, str]
    date_format: str | None
    timezone: str | None
    decimal_mark: str | None
    sheet: str | None


class Home:
    """A folder with news, prices and what was learned from them. The command line works on the same folder.

    A Home holds no connection and no lock between calls, so there is nothing to close. A mistake that the
    user can mend raises PolarityError.

    >>> home = polarity.Home.create("mine")
    >>> home.add_prices(prices); home.add_news(news); home.build()
    >>> home.terms(top=10)
    """

    def __init__(self, path: str | Path = ".") -> None:
        self._folder = HomeFolder.open(path)

    @classmethod
    def open(cls, path: str | Path = ".") -> Self:
        """A home that exists.

        >>> polarity.Home.open("polarity-demo")
        """
        return cls(path)

    @classmethod
    def create(cls, path: str | Path, settings: Mapping[str, Any] | None = None) -> Self:
        """A new, empty home. `settings` go into its polarity.toml, by their dotted names.

        >>> polarity.Home.create("mine", {"labels.polarity": 5})
        """
        return cls(create_home(Path(path), settings).path)

    @property
    def path(self) -> Path:
        return self._folder.path

    def add_news(self, news: Rows, **options: Unpack[Reading]) -> None:
        """Stores a table or a file of news, as `polarity import news` does: ticker, date, title, body.

        >>> home.add_news(news, timezone="America/New_York")
        """
        self._add("news", news, options)

    def add_prices(self, prices: Rows, **options: Unpack[Reading]) -> None:
        """Stores daily closes, long (ticker, date, close, adj_close) or with a column for each stock.

        >>> home.add_prices(yfinance.download(["AAPL", "MSFT"], start="2020-01-01"))
        """
        self._add("prices", prices, options)

    def add_stocks(self, stocks: Rows, **options: Unpack[Reading]) -> None:
        """Stores ticker, name, aliases and exchange, and any other columns, such as sector.

        >>> home.add_stocks(pandas.DataFrame({"ticker": ["AAPL"], "name": ["Apple"], "sector": ["Tech"]}))
        """
        self._add("stocks", stocks, options)

    @shown_messages()
    def build(
        self, *, method: Method | None = None, until: str | date | None = None, every_month: bool = False
    ) -> None:
        """Brings all assets up to date, as `polarity build` does. The other methods read what it published.

        >>> home.build(until="2017-06-30")
        """
        if method not in (None, "reaction", "paper"):
            raise PolarityError(f'{method!r} is not a method. Give "reaction" or "paper".')
        build_if_stale(self._folder, method, last_day(until), every_month)

    @shown_messages()
    def dictionary(self, as_of: str | None = None) -> Dictionary:
        """The newest dictionary, or the one known at the end of the month `as_of`.

        >>> home.dictionary(as_of="2017-06").score("Acme recalls pumps")
        """
        return home_dictionary(self._folder, checked_month(as_of))

    @shown_messages()
    def terms(
        self, top: int | None = None, *, as_of: str | None = None, price_moves: bool = True
    ) -> pd.DataFrame:
        """The rows of `polarity terms`, strongest first.

        >>> home.terms(top=20, price_moves=False)  # without terms such as "shares fall"
        """
        if top is not None and top < 1:
            raise PolarityError(f"top is {top}. Give 1 or more, or None for all terms.")
        header, rows = strongest_terms(self._folder, top, checked_month(as_of), price_moves)
        return pd.DataFrame(rows, columns=header)

    @shown_messages()
    def explain(self, term: str, *, as_of: str | None = None) -> pd.DataFrame:
        """The rows of `polarity explain TERM --all`. Their `contribution` sums to the term's polarity.

        >>> home.explain("recall").nsmallest(5, "contribution")
        """
        return term_lineage(term, self.path, checked_month(as_of))

    @shown_messages()
    def sentiment(
        self,
        by: str | Sequence[str] = "stock,day",
        *,
        as_of: str | None = None,
        dictionary: Dictionary | str | Path | None = None,
        model: str | Path | None = None,
    ) -> pd.DataFrame:
        """The point-in-time signal, as `polarity score --by` gives it.

        A day's row holds only what was public before that session's close, and each item is scored by the
        last dictionary known before it. The first call makes every month's dictionary. With `as_of`,
        `dictionary` or `model`, one scorer reads all items, and the rows begin after the last month it saw.

        >>> home.sentiment(["sector", "week"])
        """
        rows = sentiment_series(self._folder, by, checked_month(as_of), dictionary, model)
        return rows.to_pandas(date_as_object=False, coerce_temporal_nanoseconds=True)

    @shown_messages()
    def scored_news(self) -> pd.DataFrame:
        """The items behind `sentiment`, each with its session, text, score, relevance and novelty.

        >>> home.scored_news().query("stock == 'AAPL' and day == '2018-11-02'")
        """
        build_signal(self._folder)
        with reading(self._folder) as con:
            return run_model(con, "signal/scored_headlines").df()

    def factor(self) -> pd.Series:
        """The daily scores by date and asset, as alphalens takes them, without those of no evidence.

        >>> alphalens.utils.get_clean_factor_and_forward_returns(home.factor(), home.closes())
        """
        days = self.sentiment().query("with_evidence > 0")
        return days.set_index(["day", "stock"])["score"].rename_axis(["date", "asset"]).sort_index()

    def closes(self) -> pd.DataFrame:
        """The adjusted closes, with a row for each date and a column for each stock.

        >>> home.closes().pct_change()
        """
        with reading(self._folder) as con:
            prices = con.sql("SELECT date::TIMESTAMP_NS AS date, ticker AS asset, adj_close FROM prices").df()
        return prices.pivot(index="date", columns="asset", values="adj_close")

    @shown_messages()
    def study(
        self,
        term: str | None = None,
        *,
        by: Literal["score"] | None = None,
        since: str | date | None = None,
        until: str | date | None = None,
        stocks: str | Sequence[str] = (),
        sector: str | None = None,
    ) -> pd.DataFrame:
        """The rows of `polarity study`: one for each `day` from -5 to 10, and by score for each `band`.

        `since` and `until` are a year, a month or a day, included. `low` and `high` bound `cumulative`.

        >>> home.study("recall", since="2017", sector="Health Care")
        """
        study = pd.DataFrame(event_study(self._folder, term, by, Choice(since, until, stocks, sector)))
        return study.astype(dict.fromkeys(("abnormal_return", "cumulative", "low", "high"), float))

    @shown_messages()
    def evaluate(
        self,
        *,
        labelled: Sources = (),
        lexicons: Sources = (),
        models: Sequence[str] = (),
        periods: bool = False,
    ) -> pd.DataFrame:
        """The rows of `polarity evaluate`: correlations on news that the dictionary did not learn from.

        `labelled` and `lexicons` are lists of paths, or map a name to a path or a table.

        >>> home.evaluate(labelled={"mine": labels}, lexicons=["loughran-mcdonald.csv"])
        """
        if any(isinstance(each, str | Path | pd.DataFrame) for each in (labelled, lexicons, models)):
            raise PolarityError(
                'Give labelled, lexicons and models as lists, and a table as {"name": table}.'
            )
        header, rows, sentences = evaluation_rows(self._folder, labelled, lexicons, models, periods)
        for sentence in sentences:
            log.info(sentence)
        return pd.DataFrame(rows, columns=header)

    def __repr__(self) -> str:
        if not is_built(self._folder):
            return f"<Home {self.path}: not built yet>"
        with reading(self._folder) as con:
            last = require_last_build(con)
            news = "SELECT count(*), count(DISTINCT ticker), min(month), max(month) FROM news"
            items, stocks, first, newest = single_row(con.execute(news))
        return (
            f"<Home {self.path}: {items:,} news items of {stocks:,} stocks, {first} to {newest}; "
            f"dictionary of {last.month}, by the {last.method} method>"
        )

    @shown_messages()
    def _add(self, kind: str, rows: Rows, stated: Reading) -> None:
        options = ReadOptions(**stated)
        if isinstance(rows, str | Path):
            summary = import_files(self._folder, kind, [rows], options)
        else:
            summary = import_table(self._folder, kind, rows, options, name=f"the table of {kind}")
        log.info("\n".join(map(terminal_text, describe(summary))))
