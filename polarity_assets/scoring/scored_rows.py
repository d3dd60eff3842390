"""Adds a score and its 2-tuple label to rows of text."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from polarity_assets.fuzzy import POLARITY, TermSet
from polarity_assets.scoring.dictionary import Dictionary

if TYPE_CHECKING:
    import pyarrow as pa

NO_EVIDENCE = "no evidence"
SCORE_COLUMNS = ("score", "label", "translation")
SHARE_COLUMNS = ("term", "polarity", "support", "negated", "share")


def joined_header(given: Sequence[str], added: Sequence[str]) -> list[str]:
    """No name twice, in any case: a given column whose name is taken gets `input_` before it."""
    taken, header = set(added), []
    for name in given:
        while name.casefold() in taken:
            name = f"input_{name}"
        taken.add(name.casefold())
        header.append(name)
    return [*header, *added]


def labelled(score: float, has_evidence: bool, levels: TermSet) -> tuple[float, str, float | None]:
    if not has_evidence:
        return 0.0, NO_EVIDENCE, None
    two_tuple = levels.from_value(score)
    return score, two_tuple.label, two_tuple.translation


def text_rows(
    dictionary: Dictionary, text: str, company: str | None, explain: bool
) -> Iterator[tuple[Any, ...]]:
    """One row for the text or, to explain it, one for each term's share. Loads neither numpy nor pyarrow."""
    shares = dictionary.explain(text, company)
    whole = labelled(dictionary.score(text, company), bool(shares), dictionary.levels)
    if not explain:
        yield whole
    elif not shares:
        yield *whole, *[None] * len(SHARE_COLUMNS)
    else:
        yield from ((*whole, *(getattr(share, name) for name in SHARE_COLUMNS)) for share in shares)


@dataclass(frozen=True)
class ColumnScorer:
    """A dictionary or a trained model, for many texts at once."""

    score_and_count: Callable[[pa.Array, pa.Array | None], tuple[Any, Any]]
    levels: TermSet

    @classmethod
    def of_dictionary(cls, dictionary: Dictionary) -> ColumnScorer:
        return cls(dictionary.score_and_count, dictionary.levels)

    @classmethod
    def of_model(cls, path: Path) -> ColumnScorer:
        """For a model, any text that is not blank is evidence."""
        import numpy as np

        from polarity_assets.scoring.supervised.model_file import load_model

        model = load_model(path)

        def score_and_count(texts: pa.Array, companies: pa.Array | None) -> tuple[Any, Any]:
            given = texts.to_pylist()
            targets = [""] * len(given) if companies is None else companies.to_pylist()
            scores = model.predict(list(zip(given, targets, strict=True)))
            return scores, np.array([bool(text.strip()) for text in given], int)

        return cls(score_and_count, POLARITY.level(9))

    def columns(self, texts: pa.Array, companies: pa.Array | None) -> list[pa.Array]:
        import pyarrow as pa

        scores, counts = self.score_and_count(texts, companies)
        labels, translations = self.levels.label_values(scores)
        labels[counts == 0] = NO_EVIDENCE
        return [pa.array(scores), pa.array(labels, pa.string()), pa.array(translations, mask=counts == 0)]
