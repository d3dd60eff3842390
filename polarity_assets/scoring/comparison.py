"""Where the market disagrees with a word list."""

import re
from collections.abc import Mapping
from statistics import fmean
from typing import NamedTuple

from polarity_assets.scoring.dictionary import Dictionary


class SharedTerm(NamedTuple):
    term: str
    listed_as: str
    """The list's words that are read as this term."""
    lexicon_score: float
    """Their mean."""
    polarity: float
    low: float | None
    high: float | None
    support: float
    documents: int

    @property
    def disagrees(self) -> bool:
        return self.lexicon_score * self.polarity < 0

    @property
    def is_clear(self) -> bool:
        """Whether the interval, where there is one, leaves out zero."""
        return self.low is None or self.high is None or self.low * self.high > 0


def shared_terms(dictionary: Dictionary, lexicon: Mapping[str, float]) -> list[SharedTerm]:
    """The terms that both have: by falling size of polarity times support."""
    spellings: dict[str, list[str]] = {}
    for entry in sorted(lexicon):
        if lexicon[entry] and (term := _term_of(dictionary, entry)):
            spellings.setdefault(term, []).append(entry)
    evidence = (dictionary.columns[name] for name in SharedTerm._fields[3:])
    shared = [
        SharedTerm(term, ", ".join(spellings[term]), fmean(map(lexicon.__getitem__, spellings[term])), *row)
        for term, *row in zip(dictionary.columns["term"], *evidence, strict=True)
        if term in spellings
    ]
    return sorted(shared, key=lambda each: (-abs(each.polarity * each.support), each.term))


def _term_of(dictionary: Dictionary, entry: str) -> str | None:
    """The term that scoring finds in a list's word or phrase, if it stands for the whole of it."""
    shares = dictionary.explain(entry)
    if len(shares) != 1 or shares[0].negated:
        return None
    return shares[0].term if _word_count(shares[0].term) == _word_count(entry) else None


def _word_count(text: str) -> int:
    return len(re.findall(r"\w+", text))
