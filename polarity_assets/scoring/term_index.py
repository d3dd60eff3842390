"""A dictionary's terms, spelled as texts are read."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from polarity_assets.scoring.weights import UNSUPPORTED
from polarity_assets.text.tokens import term_words


class Entry(NamedTuple):
    polarity: float
    support: float
    weight: float


class TermIndex:
    def __init__(self, terms: Iterable[str], polarities: Iterable[float], supports: Iterable[float]) -> None:
        self.words: dict[str, Entry] = {}
        self.phrases: dict[str, dict[str, Entry]] = {}
        """By first word, and then by second."""
        for term, entry in by_spelling(terms, polarities, supports).items():
            first, _, second = term.partition(" ")
            if second:
                self.phrases.setdefault(first, {})[second] = entry
            else:
                self.words[first] = entry


def by_spelling(
    terms: Iterable[str], polarities: Iterable[float], supports: Iterable[float]
) -> dict[str, Entry]:
    """Terms of one or two words, by their lemmas. "Losses" speaks for "loss" only if that is not listed."""
    exact: dict[str, Entry] = {}
    inflected = defaultdict(list)
    for term, polarity, support in zip(terms, polarities, supports, strict=True):
        entry = Entry(float(polarity), float(support), UNSUPPORTED + (1 - UNSUPPORTED) * float(support))
        if not (words := term_words(term)):
            continue
        exact[" ".join([word.spelling for word in words])] = entry
        inflected[" ".join([word.lemma for word in words])].append(entry)
    means = {term: _mean(entries) for term, entries in inflected.items() if term not in exact}
    return means | exact


def _mean(entries: list[Entry]) -> Entry:
    return Entry(*(sum(values) / len(entries) for values in zip(*entries, strict=True)))
