"""Event studies: how prices moved around the news that holds a term."""

import json
from collections.abc import Sequence
from datetime import date

from duckdb import DuckDBPyConnection

from polarity_assets.queries.study.estimates import Study
from polarity_assets.queries.study.events import Selection, study_events
from polarity_assets.warehouse.sql import stage_model

__all__ = ["Study", "term_studies"]


def term_studies(
    con: DuckDBPyConnection, terms: Sequence[str], cutoff: date | None = None
) -> dict[str, Study]:
    """The study of each term that has an event, in one pass over the news and the prices up to `cutoff`."""
    stage_model(con, "study/term_events", "events", terms=json.dumps(list(terms)), dated_delay=0)
    studies = study_events(con, Selection(until=cutoff), cutoff)
    return {terms[sample]: study for sample, study in studies.by_sample.items()}
