"""The public dictionary: scores texts, and explains a score term by term."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any

from polarity_assets.errors import PolarityError
from polarity_assets.fuzzy import POLARITY, TwoTuple
from polarity_assets.scoring.shares import Share, shares_of
from polarity_assets.scoring.starter import starter_columns, starter_month
from polarity_assets.scoring.term_index import TermIndex, entries_of
from polarity_assets.scoring.text_score import weighed_terms
from polarity_assets.scoring.weights import Weights
from polarity_assets.text.tokens import Token, tokens_in

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    import pyarrow as pa

    from polarity_assets.scoring.many_texts import BatchScorer
    from polarity_assets.sources.files.options import ReadOptions

__all__ = ["Dictionary", "Share"]

_WEIGHTS = Weights()
_TERMS_SHOWN = 8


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
        self._index = TermIndex(map(str, terms), entries_of(self.columns))
        self._labels = labels

    @classmethod
    def load(cls, path: str | Path, options: ReadOptions | None = None) -> Dictionary:
        """The last build of a home, an exported dictionary, or any file of terms and scores."""
        from polarity_assets.scoring.dictionary_files import read_terms

        return cls(*read_terms(Path(path).expanduser(), options))

    @classmethod
    def starter(cls, as_of: str | None = None) -> Dictionary:
        """A dictionary that ships with the package: the newest that knew nothing after the month `as_of`."""
        month = starter_month(as_of)
        columns = starter_columns(month)
        return cls(columns | {"last_month": [month] * len(columns["term"])})

    @property
    def last_month(self) -> str | None:
        """The last month whose news or prices reached it, as YYYY-MM. A word list does not say."""
        return next(iter(self.columns.get("last_month", ())), None) or None

    def __len__(self) -> int:
        return len(self.columns["term"])

    def __repr__(self) -> str:
        return f"<Dictionary of {len(self):,} terms>"

    def _repr_html_(self) -> str:
        from html import escape

        wordings = self.columns.get("text") or self.columns["term"]
        rows = sorted(
            zip(self.columns["polarity"], wordings, self.columns["term"], strict=True), key=itemgetter(0)
        )
        lines = [
            f"<b>Dictionary of {len(self):,} terms</b>"
            + (f", as of {escape(self.last_month)}" if self.last_month else "")
        ]
        for name, sign, some in (("positive", 1, rows[::-1]), ("negative", -1, rows)):
            shown = [
                f"{escape(str(text or term))} ({value:+.2f})"
                for value, text, term in some[:_TERMS_SHOWN]
                if value * sign > 0
            ]
            lines.append(f"Most {name}: {', '.join(shown) or 'none'}")
        return "<br>".join(lines)

    def __reduce__(self) -> tuple[Any, ...]:
        # The index holds hashes of strings, which differ from process to process.
        return type(self), (self.columns, self._labels)

    def score(self, texts: Any, companies: Any = None) -> Any:
        """A number in [-1, 1] for one text, or an array of them for many. With no known term it is 0.

        `companies` names each text's target, or one for all. What is said about it then counts for more.
        """
        if isinstance(texts, str):
            return self._score_one(texts, companies if isinstance(companies, str) else None)
        if isinstance(texts, list) and len(texts) == 1 and isinstance(texts[0], str) and companies is None:
            import numpy as np

            return np.array([self._score_one(texts[0], None)])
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
        return shares_of(_tokens(text, company), self._index, _WEIGHTS)

    def label(self, score: float) -> TwoTuple:
        return self.levels.from_value(score)

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.columns)

    def _score_one(self, text: str, company: str | None) -> float:
        index = self._index
        return weighed_terms(
            _tokens(text, company), index.branches, index.entries, index.figure_nodes, _WEIGHTS
        )[0]

    @cached_property
    def _batch_scorer(self) -> BatchScorer:
        from polarity_assets.scoring.many_texts import BatchScorer

        return BatchScorer(self._index, _WEIGHTS)


def _tokens(text: str, company: str | None) -> list[Token]:
    if not company:
        return tokens_in(text)
    from polarity_assets.text.naming import with_company_marked

    return tokens_in(with_company_marked(text, company))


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
