"""The paper's tables and its Figure 5. They are plain HTML, so they show even where scripts do not run."""

from itertools import groupby
from operator import itemgetter
from typing import Any

from polarity_assets.methods.method import AsOf
from polarity_assets.report.limits import LIMITS
from polarity_assets.settings.paper import PaperSettings


def paper_tables(as_of: AsOf, settings: PaperSettings) -> dict[str, Any]:
    top_terms = as_of.query("report/top_terms_per_bin", top=LIMITS.terms_per_bin, **settings.model_dump())
    label_counts = as_of.query("report/label_counts").to_pylist()
    return {
        "stocks": as_of.query("report/news_per_stock").to_pylist(),
        "origins": {
            row["origin"]: row["terms"] for row in as_of.query("dictionary/term_origins").to_pylist()
        },
        "thresholds": sorted(set(settings.thresholds)),
        "bins": {row["bin"]: row["items"] for row in as_of.query("report/news_per_bin").to_pylist()},
        "top_terms": {bin_: list(rows) for bin_, rows in groupby(top_terms.to_pylist(), itemgetter("bin"))},
        "label_counts": {(row["label"], row["support_label"]): row["terms"] for row in label_counts},
    }
