"""What the page's scripts read: tables as columns, in which terms and headlines are referred to by number."""

from typing import Any

import numpy as np
from duckdb import DuckDBPyConnection

from polarity_assets.fuzzy import TermSet
from polarity_assets.methods.glove import nearest_neighbours
from polarity_assets.methods.glove.vectors import vector_matrix
from polarity_assets.methods.method import AsOf
from polarity_assets.report.history import charted_months, first_day, monthly_contributions
from polarity_assets.report.limits import LIMITS
from polarity_assets.safe_text import terminal_text, web_link
from polarity_assets.warehouse.sql import stage_model

Columns = dict[str, list[Any]]

# Each is staged under its name, and may read those before it.
_STAGED = {
    "report_stocks": "report/news_per_stock",
    "report_terms": "report/terms",
    "report_sources": "report/sources",
    "report_news": "report/strongest_news",
    "report_moves": "report/threshold_moves",
    "report_headlines": "report/headlines",
}
_HISTORY_UNIT = 0.001


def page_data(as_of: AsOf, polarity: TermSet, support: TermSet) -> dict[str, Any]:
    months = charted_months(as_of)
    parameters = {"first_month": first_day(months), **LIMITS._asdict()}
    stage_tables(as_of.con, parameters | {"month": as_of.month, "cutoff": as_of.cutoff})

    def columns(sql: str) -> Columns:
        return as_of.con.sql(sql).to_arrow_table().to_pydict()

    terms = columns(
        """SELECT term, round(polarity, 4) AS polarity, round(low, 3) AS low, round(high, 3) AS high, label,
        round(translation, 2) AS translation, round(support, 2) AS support, support_label, origin, documents,
        round(prior, 4) AS prior FROM report_terms ORDER BY number"""
    )
    count = len(terms["term"])
    return {
        "limits": LIMITS._asdict(),
        "labels": {"polarity": vars(polarity), "support": vars(support)},
        "months": months,
        "history_unit": _HISTORY_UNIT,
        "terms": terms | {"history": _history(as_of, months, count)} | _neighbours(as_of, count),
        "sources": columns(
            """SELECT term, source, printf('%.3g', factor::DOUBLE)::DOUBLE AS factor,
            round(contribution, 4) AS contribution FROM report_sources WHERE is_shown ORDER BY term, source"""
        ),
        "news": columns(
            """SELECT term, number AS headline, printf('%.3g', share)::DOUBLE AS share
            FROM report_news JOIN report_headlines USING (ticker, item_id) ORDER BY term, number"""
        ),
        "moves": columns(
            """SELECT ticker, number AS headline, end_on::VARCHAR AS end_on, bin, items
            FROM report_moves JOIN report_headlines USING (ticker, item_id) ORDER BY number"""
        ),
        "headlines": _safe(
            columns("SELECT * EXCLUDE (number, item_id) FROM report_headlines ORDER BY number")
        ),
        "stocks": as_of.query("report/price_series", **parameters).to_pydict(),
    }


def stage_tables(con: DuckDBPyConnection, parameters: dict[str, Any]) -> None:
    for table, model in _STAGED.items():
        stage_model(con, model, table, **parameters)


def _history(as_of: AsOf, months: list[str], term_count: int) -> list[list[int]]:
    """Whole units a month. The running total is what is rounded, so that errors do not add up."""
    totals = np.rint(monthly_contributions(as_of, months, term_count).cumsum(axis=1) / _HISTORY_UNIT)
    return np.diff(totals.astype(np.int64), axis=1, prepend=0).tolist()


def _neighbours(as_of: AsOf, term_count: int) -> Columns:
    """Each term's nearest terms, and their cosines in hundredths."""
    words = as_of.query("report/vectors")
    numbers = words["number"].to_numpy()
    rows, cosines = nearest_neighbours(vector_matrix(words["vector"]), range(len(words)), LIMITS.neighbours)
    found: Columns = {"neighbours": [[]] * term_count, "cosines": [[]] * term_count}
    for number, near, cosine in zip(numbers, numbers[rows], np.rint(cosines * 100).astype(int), strict=True):
        found["neighbours"][number] = near[cosine > 0].tolist()
        found["cosines"][number] = cosine[cosine > 0].tolist()
    return found


def _safe(headlines: Columns) -> Columns:
    longest = LIMITS.headline_characters
    return headlines | {
        "text": [terminal_text(text[:longest]) + "…" * (len(text) > longest) for text in headlines["text"]],
        "link": [
            web_link(link) if link and len(link) <= LIMITS.link_characters else None
            for link in headlines["link"]
        ],
    }
