"""Turns polarity and support into fuzzy linguistic 2-tuples (section 3.5 of the paper)."""

import pyarrow as pa

from polarity_assets.fuzzy import POLARITY, SUPPORT
from polarity_assets.settings.labels import LabelSettings


def with_labels(terms: pa.Table, settings: LabelSettings) -> pa.Table:
    for column, prefix, level in (
        ("polarity", "", POLARITY.level(settings.polarity)),
        ("support", "support_", SUPPORT.level(settings.support)),
    ):
        labels, translations = level.label_values(terms[column].to_numpy())
        terms = terms.append_column(f"{prefix}label", pa.array(labels, pa.string()))
        terms = terms.append_column(f"{prefix}translation", pa.array(translations, pa.float64()))
    return terms
