"""Writes the report of a month's dictionary."""

from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from polarity_assets.errors import PolarityError
from polarity_assets.fuzzy import POLARITY, SUPPORT
from polarity_assets.home_folder import HomeFolder
from polarity_assets.output_file import output_path, written_whole
from polarity_assets.queries.accounts import stage_accounts, staged_accounts
from polarity_assets.queries.entries import repeated_build
from polarity_assets.queries.evaluation import published_evaluation
from polarity_assets.report.history import changes_since_last_month, read_history
from polarity_assets.report.limits import LIMITS
from polarity_assets.report.prices import price_data
from polarity_assets.report.rendering import render_page
from polarity_assets.report.tables import paper_tables, strongest_events
from polarity_assets.report.terms import term_data
from polarity_assets.report.words import word_data
from polarity_assets.steps.context import Build
from polarity_assets.warehouse.connections import reading
from polarity_assets.warehouse.last_build import require_last_build
from polarity_assets.warehouse.sql import single_value


def report_path(home: HomeFolder, path: Path | None) -> Path:
    """Where the report goes. A slip of the hand must not put it over a file of news."""
    path = path or home.path / "report.html"
    if path.suffix.lower() not in (".html", ".htm"):
        raise PolarityError(f"The report is a web page, so {path.name} will not do. End its name in .html.")
    return output_path(path)


def write_report(
    home: HomeFolder, path: Path | None = None, month: str | None = None, stocks: Sequence[str] = ()
) -> Path:
    """Writes the report of a month that has been built, by default the newest, and says where it is.

    The prices of `stocks` are charted even if there is no room for every stock's.
    """
    path = report_path(home, path)
    with reading(home) as con:
        page = _page(repeated_build(home, con), month, stocks)
    with written_whole(path) as partial:
        partial.write_bytes(page.encode())
    return path


def _page(build: Build, month: str | None, stocks: Sequence[str]) -> str:
    con, settings, last = build.con, build.request.settings, require_last_build(build.con)
    month = month or last.month
    as_of = build.as_of(month)
    stage_accounts(con, month, None)
    prices = price_data(as_of, stocks)
    fewer = LIMITS.news_per_other_term(
        single_value(con.sql("SELECT count(DISTINCT term) FROM explained_news"))
    )
    accounts = staged_accounts(
        con, month, LIMITS.news_per_term, LIMITS.sources_per_term, LIMITS.leading_terms, fewer
    )
    entries = [account.entry for account in accounts]
    history, evaluation = read_history(build, month), published_evaluation(build.home, con)
    labels = {
        "polarity": POLARITY.level(settings.labels.polarity),
        "support": SUPPORT.level(settings.labels.support),
    }
    values = {
        "month": month,
        "cutoff": as_of.cutoff,
        "last_build": last,
        "version": version("polarity"),
        "limits": LIMITS,
        "news_per_other_term": fewer,
        "labels": labels,
        "events": strongest_events(accounts),
        "changes": changes_since_last_month(as_of, entries, history),
        "evaluation": evaluation,
        "charted": len(prices["stocks"]["ticker"]),
        "has_mean_moves": any(entry.mean_move is not None for entry in entries),
        "has_move_words": any(entry.reports_move for entry in entries),
        **paper_tables(as_of, entries, settings.paper),
    }
    data = {
        "limits": LIMITS._asdict(),
        "labels": {name: vars(terms) for name, terms in labels.items()},
        "quality": [row._asdict() for row in evaluation.rows],
        **term_data(as_of, accounts, history),
        **word_data(build, month, {entry.term for entry in entries}),
        **prices,
    }
    return render_page(values, data)
