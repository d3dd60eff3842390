"""Adds a score and its 2-tuple label to rows of text."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from polarity_assets.fuzzy import TermSet

if TYPE_CHECKING:
    import numpy as np
    import pyarrow as pa

    from polarity_assets.scoring.dictionary import Share
    from polarity_assets.sources.files.texts import TextBatch

NO_EVIDENCE = "no evidence"
SCORE_COLUMNS = ("score", "label", "translation")
SHARE_COLUMNS = ("term", "polarity", "support", "negated", "share", "wording", "rule")


class Scorer(Protocol):
    """A dictionary or a trained model."""

    @property
    def levels(self) -> TermSet: ...

    @property
    def last_month(self) -> str | None:
        """The last month whose news or prices reached it, where that is known."""

    def score(self, text: str, company: str | None, /) -> Any: ...

    def score_and_count(self, texts: Any, companies: Any, /) -> tuple[np.ndarray, np.ndarray]: ...

    def explain(self, text: str, company: str | None, /) -> list[Share]: ...


def joined_header(given: Sequence[str], added: Sequence[str]) -> list[str]:
    """No name twice, in any case: a given column whose name is taken gets `input_` before it."""
    taken, header = set(added), []
    for name in given:
        while name.casefold() in taken:
            name = f"input_{name}"
        taken.add(name.casefold())
        header.append(name)
    return [*header, *added]


def text_rows(scorer: Scorer, text: str, company: str | None, explain: bool) -> Iterator[tuple[Any, ...]]:
    """One row for the text or, to explain it, one for each share. A dictionary needs no numpy for this."""
    shares = scorer.explain(text, company)
    if not shares:
        yield 0.0, NO_EVIDENCE, None, *[None] * (len(SHARE_COLUMNS) if explain else 0)
        return
    score = float(scorer.score(text, company))
    two_tuple = scorer.levels.from_value(score)
    whole = score, two_tuple.label, two_tuple.translation
    if explain:
        yield from ((*whole, *(getattr(share, name) for name in SHARE_COLUMNS)) for share in shares)
    else:
        yield whole


def score_columns(scorer: Scorer, batch: TextBatch, company: str | None) -> list[pa.Array]:
    """SCORE_COLUMNS for many texts at once. `company` takes the place of the batch's own."""
    import pyarrow as pa

    companies = pa.repeat(company, len(batch.texts)) if company else batch.companies
    return labelled_columns(*scorer.score_and_count(batch.texts, companies), scorer.levels)


def labelled_columns(scores: np.ndarray, evidence: np.ndarray, levels: TermSet) -> list[pa.Array]:
    import pyarrow as pa

    labels, translations = levels.label_values(scores)
    labels[evidence == 0] = NO_EVIDENCE
    return [pa.array(scores), pa.array(labels, pa.string()), pa.array(translations, mask=evidence == 0)]
