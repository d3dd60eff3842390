"""How each term's polarity built up, from the additive binned corpus: no older dictionary is made."""

from datetime import date

import numpy as np
from scipy.sparse import coo_array

from polarity_assets.methods.method import AsOf
from polarity_assets.report.limits import LIMITS
from polarity_assets.warehouse.sql import single_value


def charted_months(as_of: AsOf) -> list[str]:
    """The latest months up to the dictionary's, from the first in which a window closed."""
    first = single_value(as_of.con.execute("SELECT min(closed_month) FROM binned_corpus")) or as_of.month
    months = np.arange(np.datetime64(min(first, as_of.month)), np.datetime64(as_of.month) + 1)
    return [str(month) for month in months[-LIMITS.months :]]


def first_day(months: list[str]) -> date:
    return date.fromisoformat(f"{months[0]}-01")


def monthly_contributions(as_of: AsOf, months: list[str], term_count: int) -> np.ndarray:
    """Terms × months. A row sums to the term's polarity less its prior."""
    shares = as_of.query("report/history", first_month=first_day(months))
    sources = as_of.con.sql("FROM report_sources ORDER BY term, source").to_arrow_table()
    guiding = coo_array((shares["share"], (shares["source"], shares["step"])), (term_count, len(months)))
    factors = coo_array((sources["factor"], (sources["term"], sources["source"])), (term_count, term_count))
    return factors.tocsr() @ guiding.toarray()
