"""The public dictionary: scores texts, and explains a score term by term."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from polarity_assets.errors import PolarityError
from polarity_assets.fuzzy import POLARITY, TwoTuple
from polarity_assets.scoring.one_text import Share, explain_text, score_text
from polarity_assets.scoring.starter import starter_columns, starter_month
from polarity_assets.scoring.term_index import TermIndex

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    import pyarrow as pa

    from polarity_assets.scoring.many_texts import BatchScorer
    from polarity_assets.sources.files.options import ReadOptions

__all__ = ["Dictionary", "Share"]


class Dictionary:
    """Terms with a polarity in [-1, 1] and a support in [0, 1]."""

    def __init__(self, rows: Any, labels: int = 9) -> None:
        """`rows` is an Arrow table, a DataFrame or a dict of columns: term, polarity and perhaps support."""
        columns = rows.to_pydict() if hasattr(rows, "to_pydict") else rows
        self.columns: Mapping[str, Sequence[Any]] = {name: list(columns[name]) for name in columns}
        self.levels = POLARITY.level(labels)
        if not {"term", "polarity"} <= self.columns.keys():
            raise PolarityError(
                f"A dictionary needs the columns term and polarity, and has {[*self.columns]}."
            )
        terms, polarities = self.columns["term"], self.columns["polarity"]
        supports = self.columns.get("support", [1.0] * len(terms))
        for term, polarity, support in zip(terms, polarities, supports, strict=True):
            if polarity is None or support is None or not (-1 <= polarity <= 1 and 0 <= support <= 1):
                raise PolarityError(
                    f'"{term}" has polarity {polarity} and support {support}. '
                    "Give every term a polarity from -1 to 1 and a support from 0 to 1."
                )
        self._index = TermIndex(map(str, terms), polarities, supports)

    @classmethod
    def load(cls, path: str | Path, options: ReadOptions | None = None) -> Dictionary:
        """The last build of a home, an exported dictionary, or any file of terms and scores."""
        from polarity_assets.scoring.dictionary_files import read_terms

        return cls(*read_terms(Path(path).expanduser(), options))

    @classmethod
    def starter(cls, as_of: str | None = None) -> Dictionary:
        """A dictionary that ships with the package: the newest that knew nothing after the month `as_of`."""
        month, columns = starter_month(as_of), starter_columns()
        return cls(columns | {"last_month": [month] * len(columns["term"])})

    @property
    def last_month(self) -> str | None:
        """The last month whose news or prices reached it, as YYYY-MM. A word list does not say."""
        return next(iter(self.columns.get("last_month", ())), None) or None

    def __len__(self) -> int:
        return len(self.columns["term"])

    def __repr__(self) -> str:
        return f"<Dictionary of {len(self):,} terms>"

    def score(self, texts: Any, companies: Any = None) -> Any:
        """A number in [-1, 1] for one text, or an array of them for many. With no known term it is 0.

        `companies` names each text's target, or one for all. What is said about it then counts for more.
        """
        if isinstance(texts, str):
            return score_text(self._index, texts, companies if isinstance(companies, str) else None)
        if isinstance(texts, list) and len(texts) == 1 and isinstance(texts[0], str) and companies is None:
            import numpy as np

            return np.array([score_text(self._index, texts[0], None)])
        return self.score_and_count(texts, companies)[0]

    def score_and_count(self, texts: Any, companies: Any = None) -> tuple[np.ndarray, np.ndarray]:
        """Scores, and the number of terms that each text matched. None matched means no evidence."""
        texts = _strings(texts, "texts")
        if companies is not None:
            companies = _strings(
                [companies] * len(texts) if isinstance(companies, str) else companies, "companies"
            )
            if len(companies) != len(texts):
                raise PolarityError(
                    f"There are {len(texts)} texts and {len(companies)} companies. Give one each."
                )
        return self._batch_scorer.score(texts, companies)

    def explain(self, text: str, company: str | None = None) -> list[Share]:
        """The matched terms in their order, with shares that sum to the score."""
        return explain_text(self._index, text, company)

    def label(self, score: float) -> TwoTuple:
        return self.levels.from_value(score)

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.columns)

    @cached_property
    def _batch_scorer(self) -> BatchScorer:
        from polarity_assets.scoring.many_texts import BatchScorer

        return BatchScorer(self._index)


def _strings(values: Any, what: str) -> pa.Array:
    """A missing value is an empty text."""
    import pyarrow as pa

    try:
        if not isinstance(values, pa.Array | pa.ChunkedArray):
            values = pa.array(values, from_pandas=True)
        if isinstance(values, pa.ChunkedArray):
            values = values.combine_chunks()
        return values.cast(pa.large_string())
    except (pa.ArrowException, TypeError, UnicodeError) as error:
        raise PolarityError(f"The {what} must be a sequence of strings: {error}.") from None
