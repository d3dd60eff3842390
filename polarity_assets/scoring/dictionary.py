"""The public dictionary: scores texts, and explains a score term by term."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from polarity_assets.fuzzy import POLARITY, TwoTuple
from polarity_assets.text.lemmas import lemma


class Share(NamedTuple):
    term: str
    polarity: float
    support: float
    negated: bool
    share: float


class Dictionary:
    def __init__(self, rows: Any, labels: int = 9) -> None:
        columns = rows.to_pydict() if hasattr(rows, "to_pydict") else rows
        self.columns: Mapping[str, Sequence[Any]] = {name: list(columns[name]) for name in columns}
        self.levels = POLARITY.level(labels)
        supports = self.columns.get("support") or [1.0] * len(self.columns["term"])
        values = zip(self.columns["polarity"], supports, strict=True)
        self._terms = dict(zip(self.columns["term"], values, strict=True))

    @classmethod
    def load(cls, path: str | Path) -> Dictionary:
        from polarity_assets.sources.files.lexicons import read_lexicon

        terms = read_lexicon(path)
        return cls({"term": list(terms), "polarity": list(terms.values())})

    def explain(self, text: str, company: str | None = None) -> list[Share]:
        found = [(t, *self._terms[t]) for t in map(lemma, re.findall(r"\w+", text)) if t in self._terms]
        total = 1 + sum(support for _, _, support in found)
        return [Share(term, value, support, False, value * support / total) for term, value, support in found]

    def score(self, texts: Any, companies: Any = None) -> Any:
        if isinstance(texts, str):
            return sum(each.share for each in self.explain(texts, companies))
        return self.score_and_count(texts, companies)[0]

    def score_and_count(self, texts: Iterable[Any], companies: Any = None) -> tuple[Any, Any]:
        import numpy as np

        shares = [self.explain(str(text)) for text in texts]
        scores = [sum(each.share for each in row) for row in shares]
        return np.array(scores, float), np.array([len(row) for row in shares], int)

    def label(self, score: float) -> TwoTuple:
        return self.levels.from_value(score)

    def to_frame(self) -> Any:
        import pandas as pd

        return pd.DataFrame(self.columns)
