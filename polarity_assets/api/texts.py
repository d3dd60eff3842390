"""Scores texts that a program holds."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from polarity_assets.api.scorers import chosen_scorer
from polarity_assets.progress import shown_messages
from polarity_assets.scoring.dictionary import Dictionary
from polarity_assets.scoring.scored_rows import SCORE_COLUMNS, Scorer, labelled_columns
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.sources.files.texts import open_texts


@shown_messages()
def score(
    texts: Any,
    dictionary: Dictionary | str | Path | None = None,
    *,
    model: str | Path | None = None,
    company: str | None = None,
    column: str | None = None,
) -> pd.DataFrame:
    """The `score`, `label` and `translation` of each text, as `polarity score` gives them.

    `texts` is a text, a sequence of texts, or a table. A table's text is in `column`, or else it is found as
    in `score --file`: a title and a body are read together, and a column `company` names each row's target.
    The rows keep the order, and a pandas object's index. The default dictionary is the starter, and `model`
    is "starter" or a file from `polarity train`.

    >>> news.join(polarity.score(news, home.dictionary()))
    """
    if dictionary is None and model is None:
        dictionary = Dictionary.starter()
    scorer = chosen_scorer(None, None, dictionary, model)
    columns = labelled_columns(*scores_and_counts(scorer, texts, company, column), scorer.levels)
    frame = pa.table(columns, names=SCORE_COLUMNS).to_pandas()
    return frame.set_axis(texts.index) if isinstance(texts, pd.DataFrame | pd.Series) else frame


def scores_and_counts(
    scorer: Scorer, texts: Any, company: str | None, column: str | None
) -> tuple[np.ndarray, np.ndarray]:
    """Each text's score, and the number of terms that it matched."""
    parts = [
        scorer.score_and_count(each, company or companies) for each, companies in _batches(texts, column)
    ]
    scores, counts = zip((np.empty(0), np.empty(0, int)), *parts, strict=True)
    return np.concatenate(scores), np.concatenate(counts)


def _batches(texts: Any, column: str | None) -> Iterator[tuple[Any, Any]]:
    texts = pd.DataFrame(texts) if isinstance(texts, Mapping) else texts
    shape: Any = getattr(texts, "shape", ())
    if len(shape) == 2 and shape[1] == 1:
        yield np.asarray(texts, object)[:, 0], None
    elif len(shape) != 2:
        yield [texts] if isinstance(texts, str) else texts, None
    else:
        with open_texts(texts, ReadOptions(columns={"text": column} if column else {})) as opened:
            yield from ((batch.texts, batch.companies) for batch in opened.batches)
